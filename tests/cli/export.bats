#!/usr/bin/env bats
# The student kit, and what it shares with the Gradescope zip.

load helpers
load export

# A checker that accepts any output with an "H" in it.
c_checker() {
    cat >course/judge.c <<'END'
#include <stdio.h>
/* CHECKER-MARKER */
int main(void) { for (int c; (c = getchar()) != EOF;) if (c == 'H') return 42; return 43; }
END
}

@test "a kit grades the public cases by itself, and holds nothing hidden" {
    course </dev/null
    run -0 kit
    rm -r course
    same "$(cat kit/cases/public.in kit/cases/public.ans)" $'hello\nHELLO'
    run -1 grep -rliE 'hidden-marker|reference-marker|marker (of|in) a' kit
    grep -q 'GNU LESSER GENERAL PUBLIC LICENSE' kit/NOTICES.txt
    grep -q './pegmark check main.cpp' kit/README.txt

    run -0 kit/pegmark check right
    has "1/1 on the public cases; 2 hidden cases worth 5 points were not run"
}

@test "the kit's instructions name a file in the assignment's own language" {
    echo 'print("ok")' >solution.py
    one_case
    echo 'reference: solution.py' >>cases.yaml
    pegmark export student --out kit
    grep -q './pegmark check main.py$' kit/README.txt
    echo 'required_files: [caesar.py, cipher.py]' >>cases.yaml
    pegmark export student --out kit
    grep -q './pegmark check caesar.py cipher.py$' kit/README.txt
}

@test "a kit is refused wherever the author let a secret in" {
    while IFS='|' read -r addition message; do
        printf '%b\n' "$addition" | course
        cat course/solution.sh course/secret.ans >course/copy.txt
        echo 7 >course/tiny
        echo 'int main(void) { return twice(21) != 42; }' >course/driver.c
        run -2 kit
        has "$message"
        lacks "MARKER"
        [[ ! -e kit ]]
    done <<'END'
    files: [secret.ans]|files/secret.ans holds the expected output of hidden case `far`
    files: {data: hidden.yaml}|holds the hidden file
    files: [cases.yaml]|holds the suite itself
    files: [copy.txt]|holds a file of the reference, solution.sh
    hint: Try second-hidden-marker too.|holds the input of hidden case `near`
    args: [first-hidden-marker]|holds the input of hidden case `far`
  - {name: twin, input_file: secret.in, expect: x}|`twin` has the input of hidden case `far`
  - {name: quine, input_file: solution.sh, expect: x}|cases/quine.in holds a file of the reference
    hint: Think of mean(1 + 23456).\n  - {name: f, hidden: true, call: mean(1 + 23456), returns: 1}|the call of hidden case `f`
    hint: Think of 12345678901234.\n  - {name: f, hidden: true, call: f(), returns: 12345678901234}|the value of hidden case `f`
    files: [./tiny]\n  - {name: t, hidden: true, input_file: ../course/tiny, expect: x}|the input of hidden case `t`
    files: [driver.c]\n  - {name: b, hidden: true, build: {files: [driver.c]}, expect: x}|a build file of hidden case `b`
build: {files: [solution.sh]}|holds a file of the reference
  - {name: h, hidden: true, files: [copy.txt], expect: x}\nbuild: {files: [copy.txt]}|a data file
END
    run -0 kit --allow-leaks
    has "a data file of hidden case \`h\`"
}

@test "a shared header, shared data and an equal answer are no leaks" {
    mkdir -p course/solution
    echo 'int twice(int number);' >course/solution/twice.h
    echo 'int twice(int number) { return 2 * number; }' >course/solution/twice.c
    echo 'words for every case' >course/solution/words.txt
    cat >course/cases.yaml <<'END'
reference: solution
build: {files: [solution/twice.h]}
files: [solution/words.txt]
cases:
  - {name: a, input: one, expect: That is no number., hint: Say "That is no number." and stop.}
  - {name: b, input: two, expect: That is no number., hidden: true}
END
    run -0 kit
    same "$(cd kit/files && echo *)" "twice.h words.txt"
}

@test "exporting again drops a case that became hidden, and keeps other files" {
    course <<<'  - {name: extra, input: a, expect: A}'
    run -0 kit
    echo starter >kit/main.c
    course <<<'  - {name: extra, input: a, expect: A, hidden: true}'
    run -0 kit
    same "$(cd kit && echo cases/* ./*.c)" "cases/public.ans cases/public.in ./main.c"

    echo mine >kit/cases/new.in
    course <<<'  - {name: new, input: a, expect: A}'
    run -2 kit
    same "$(cat kit/cases/new.in)" mine
    run -2 pegmark export student --suite course/cases.yaml --out course
    has "neither an empty folder nor an earlier kit"
}

@test "any case name becomes a distinct file that macOS and Windows can hold" {
    course <<'END'
  - {name: ../../up, input: a, expect: A}
  - {name: PUBLIC, input: b, expect: B}
  - {name: "é: $(x)?", input: c, expect: C}
  - {name: con, input: d, expect: D}
END
    run -0 kit
    same "$(cd kit/cases && printf '%s\n' ./*.in | LC_ALL=C sort | xargs)" \
        "./2~PUBLIC.in ./_._.._up.in ./_con.in ./public.in ./é____x__.in"
    run -0 kit/pegmark check right
}

@test "an exported suite keeps every key that can change a grade" {
    mkdir course
    echo data >course/data.txt
    printf '\xef\xbb\xbf\xef\xbb\xbfmarked\n' >course/marked.txt
    cat >course/cases.yaml <<'END'
name: "no: 010"
languages: [c]
required_files: [answer.sh]
env: {WORD: err}
build: {flags: ["-DA=a b"], files: {lib/given.h: data.txt}, command: cp lib/given.h built}
run: sh answer.sh
gradescope: {hidden_visibility: after_published}
limits: {time: 1.5s, memory: 100MB, output: 1500B, processes: 8}
compare: {skip_until: '^go', ignore_lines: ['^#', ': '], replace: [{pattern: '(\d)s', with: '$1'}]}
rules: [{name: r, forbid: [global, array], penalty: 0.5, penalize_if_named: ^g, message: "a\nb"},
  {name: s, forbid_calls: system, forbid_imports: math.h, require: recursion, within: main}]
manual: [{name: style, points: 1}]
late: {due: 2026-09-25, per_day: 10%, most: 2, grace: 15min, zone: UTC}
withheld: [{name: later, points: 2}]
cases:
  - {name: a, args: [a, "", "x y"], expect: "go\n{{\\d}} 100", exit_code: 3, points: 0.125,
     compare: {patterns: true, tolerance: 7%}, description: "d: #", hint: h}
  - {name: b, args: [b], expect: "B  b\n\nc", expect_stderr: err, hidden: true, files: [data.txt],
     compare: {whitespace: collapse, blank_lines: ignore, letter_case: ignore, order: any}}
  - {name: c, args: [c], output_files: {out/put: marked.txt}, compare: {whitespace: exact}}
  - {name: d, args: [a], expect: "go\n1 107.01", compare: {tolerance: 0.001}}
  - {name: e, args: [e], checker: judge}
  - {name: f, args: [a], interactor: judge, checker_args: [x], needs: a, extra_credit: true}
  - {name: g, args: [a], expect_contains: 107, build: {command: "true"},
     compare: {whitespace: collapse, line_breaks: ignore, prompts: ignore}}
  - {name: h, program: answer.sh, run: sh answer.sh a, expect_any: [{numbers: 1 107}, {text: ""}]}
END
    script course/judge 'exit 42'
    cat >answer.sh <<'END'
case $1$# in
a*) printf 'hi\ngo\n#\n1s 107\n' && exit 3 ;;
b1) printf 'c\nb b\n' && test -f data.txt && echo "$WORD" >&2 ;;
c1) mkdir -p out && printf '\357\273\277marked\n' >out/put ;;
e1) head -c 1501 /dev/zero ;;
esac
END
    autograder
    for suite in course autograder/source; do
        run -1 pegmark check answer.sh --suite "$suite/cases.yaml" --reveal --format json
        json '[.cases[].verdict] | join(" ")' "pass pass pass wrong-output output-limit pass pass pass not-run"
        printed | jq 'del(.suite_sha256, .cases[].reproduce)' >"${suite%/*}.json"
    done
    diff course.json autograder.json

    # `test`, `memory_check` and a function case's keys do not go with `run`. examples.bats exports such cases.
    left_out=" reference explore steps end inputs hidden_file input expect expect_stderr test memory_check "
    left_out+="call returns returns_file raises setup "
    for key in $(jq -r '[.. | .properties? | objects | keys[]] | unique[]' "$ROOT/docs/suite.schema.json"); do
        [[ $left_out == *" $key "* ]] || grep -E "(^|[ {])$key:" autograder/source/cases.yaml
    done
}

@test "an anchor may give the same words to files and to other keys" {
    mkdir course
    echo data >course/data.txt
    echo 'cases: [{name: a, files: &both [data.txt], args: *both, expect: data}]' >course/cases.yaml
    script show 'exec cat "$@"'
    run -0 kit
    run -0 kit/pegmark check show
}

@test "a checker goes into the kit as a static program, never as source" {
    static_build_only
    course <<<'    checker: judge.c'
    c_checker
    run -0 kit
    rm -r course
    run -1 grep -rl CHECKER-MARKER kit
    run -0 readelf --program-headers kit/checkers/checker
    lacks INTERP
    run -0 kit/pegmark check right
    script wrong 'echo no'
    run -1 kit/pegmark check wrong
}

@test "a script checker stays out of the kit, and goes to Gradescope" {
    course <<<'  - {name: judged, input: h, checker: judge.py, points: 4}'
    echo 'import sys; sys.exit(42 if "H" in input() else 43)  # CHECKER-MARKER' >course/judge.py
    run -0 kit
    has "judge.py cannot be handed out without its source"
    run -1 grep -rl CHECKER-MARKER kit
    run -0 kit/pegmark check right --format json
    json '.cases[] | select(.name == "judged") | [.verdict, .hidden]' '["not-run",false]'
    run -0 kit/pegmark check right
    has "1/1 on the cases in this kit; 3 cases worth 9 points were not run"

    autograder
    cp right autograder/submission
    grade
    json .score 10
}

@test "a wrong request is refused, and nothing is written" {
    course </dev/null
    cd course
    before=$(cat ./*)
    run -2 pegmark export student
    has "add --out kit"
    run -2 pegmark export moodle --out x
    run -2 pegmark export gradescope --out cases.yaml
    run -2 pegmark export student --out cases.yaml
    run -2 pegmark export student --out x --minutes 20
    run -2 pegmark export gradescope --out x.zip --package 'a; b'
    has "not the name of an Ubuntu package"
    same "$(cat ./*)" "$before"
}
