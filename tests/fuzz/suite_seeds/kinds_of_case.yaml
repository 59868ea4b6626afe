required_files: [a.c]
env: {SEED: 1}
memory_check: true
compare: {prompts: ignore, whitespace: collapse, line_breaks: ignore, tolerance: [0.01, 1%]}
manual: [{name: style, points: 20, description: d}]
late: {due: 2026-09-25 23:59 -05:00, per_day: 10%, most: 5}
cases:
  - {name: a, input: "1\n2", expect: "n: «1»\nn: «2»\n3", points: 0}
  - {name: b, expect_contains: [4, x], extra_credit: true, env: {A: b}}
  - {name: group, needs: [a], points: 5}
  - {name: c, interactor: t, checker_args: [x], input: "5"}
  - {name: d, build: {files: {x.h: t}, flags: -O1}, expect: ok, hidden: true}
