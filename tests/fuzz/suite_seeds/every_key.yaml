format: 1
name: "Every key"
reference: t
hidden_file: h
languages: [c, c++]
build: {flags: -O2 -Wall, files: [t], command: make}
run: ./a.out
limits: {time: 1.5s, memory: 64MB, output: 1KB, processes: 2}
compare:
  skip_until: '^a'
  ignore_lines: [b]
  replace: [{pattern: (c), with: $1}]
  whitespace: collapse
  blank_lines: ignore
  letter_case: ignore
  order: keep
x-shared: &shared {points: 2.5, hint: é}
cases:
  - <<: *shared
    name: first
    description: >
      folded
    input: "1\n"
    args: [-n, '3']
    files: {in/a: t}
    expect: |
      x {{\d+}}
    expect_stderr_file: t
    compare: {patterns: true, tolerance: 1%}
  - {name: second, hidden: true, input_file: t, expect_file: t, expect_stderr: '', exit_code: 1}
  - {name: third, checker: t, output_files: {out: t}}
withheld: [{name: fourth, points: 1}]
rules:
  - {name: r, forbid: [array, global], penalty: 1, penalize_if_named: b, message: m}
explore: {steps: ['{A..C}{1,2}', R], end: X, inputs: ['{n=1..3} {n sorted of {-1.5..9}}', {args: '{a|{1..3 from a-z}}'}]}
gradescope: {hidden_visibility: hidden}
