#!/usr/bin/env bats
# The student kit and the Gradescope zip.

load helpers

teardown() {
    [[ -z ${open:-} ]] || rm -rf "$open"
}

# A suite in course/ whose reference shouts its input. Standard input adds to the public case.
course() {
    mkdir -p course
    script course/solution.sh 'tr a-z A-Z # REFERENCE-MARKER'
    echo 'first-hidden-marker' >course/secret.in
    echo 'FIRST-HIDDEN-MARKER' >course/secret.ans
    cat >course/hidden.yaml <<'END'
cases:
  - {name: far, points: 3, input_file: secret.in, expect_file: secret.ans, hint: marker of a hint}
END
    cat >course/cases.yaml <<'END'
# A marker in a comment.
name: Shout
reference: solution.sh
hidden_file: hidden.yaml
cases:
  - {name: near, hidden: true, points: 2, input: second-hidden-marker, expect: SECOND-HIDDEN-MARKER}
  - name: public
    input: hello
    expect: HELLO
END
    cat >>course/cases.yaml
    script right 'tr a-z A-Z'
}

kit() {
    pegmark export student --suite course/cases.yaml --out kit "$@"
}

# Unpacks the zip as Gradescope does, into ./autograder.
autograder() {
    pegmark export gradescope --suite course/cases.yaml --out autograder.zip "$@"
    mkdir -p autograder/{source,submission,results}
    unzip -q autograder.zip -d autograder/source
    cp autograder/source/run_autograder autograder/
}

# grade [WRAPPER...]: leaves results.json in $output.
grade() {
    "$@" autograder/run_autograder
    run -0 cat autograder/results/results.json
}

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
rules: [{name: r, forbid: [global, array], penalty: 0.5, penalize_if_named: ^g, message: "a\nb"}]
manual: [{name: style, points: 1}]
late: {due: 2026-09-25, per_day: 10%, most: 2}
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
        json '[.cases[].verdict] | join(" ")' "pass pass pass wrong-output output-limit pass pass not-run"
        printed | jq 'del(.suite_sha256, .cases[].reproduce)' >"${suite%/*}.json"
    done
    diff course.json autograder.json

    # The last two do not go with `run`, and examples.bats exports them.
    left_out=" reference explore steps end hidden_file input expect expect_stderr test memory_check "
    for key in $(jq -r '[.. | .properties? | objects | keys[]] | unique[]' "$ROOT/docs/suite.schema.json"); do
        [[ $left_out == *" $key "* ]] || grep -E "(^|[ {])$key:" autograder/source/cases.yaml
    done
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

@test "the autograder scores hidden cases and deductions, and shows nothing hidden" {
    course <<'END'
languages: [c]
gradescope: {hidden_visibility: after_due_date}
rules: [{name: no-globals, forbid: [global], penalty: 0.5}]
END
    autograder
    same "$(stat -c %a autograder.zip)" 600
    run -1 grep -rl REFERENCE-MARKER autograder
    grep -q 'GNU LESSER GENERAL PUBLIC LICENSE' autograder/source/NOTICES.txt
    rm -r course
    autograder/source/setup.sh
    cat >autograder/submission/main.c <<'END'
#include <ctype.h>
#include <stdio.h>
int c;
int main(void) { while ((c = getchar()) != EOF) putchar(c == 'f' ? c : toupper(c)); }
END
    printf 'cases: [{name: mine, points: 99, expect: ""}]\n' >autograder/submission/cases.yaml
    grade
    json .score 2.5
    json '[.tests[] | [.name, .score, .visibility]]' \
        '[["near",2,"after_due_date"],["public",1,"visible"],["far",0,"after_due_date"]]'
    [[ ${output,,} != *marker* ]]
}

@test "the autograder leaves a score of 0 for no file, a failed build and a hanging program" {
    static_build_only
    course <<<'limits: {time: 50ms}'
    autograder
    grade
    json '[.score, (.tests | length)]' '[0,3]'
    echo 'int main( {' >autograder/submission/main.c
    grade
    json '[.score, (.output | contains("main.c:1"))]' '[0,true]'
    echo 'int main(void) { for (;;); }' >autograder/submission/main.c
    grade
    json '[.score, ([.tests[].status] | unique)]' '[0,["failed"]]'
}

@test "a fault of the autograder, or the end of its time, leaves a message and no score" {
    static_build_only
    course <<<'    checker: judge'
    script course/judge 'exit 0'
    autograder
    cp right autograder/submission
    no_score() {
        json '[has("score"), [.tests[] | [.name[:10], .score, .max_score]]]' '[false,[["NOT GRADED",0,0]]]'
        has "$1"
    }
    grade
    no_score checker
    echo 'cases: [' >autograder/source/cases.yaml
    grade
    no_score "failed with status 2"
    script autograder/source/pegmark 'echo {; exit 1'
    grade
    no_score "failed with status 1"
    script autograder/source/pegmark 'exec sleep 60'
    sed -i 's/^seconds=570$/seconds=0.1/' autograder/run_autograder
    grade
    no_score "took longer"
}

@test "without namespaces and Landlock, root shuts programs out and anyone else refuses to grade" {
    static_build_only
    # Not beneath the test's own folder, whose modes would do the autograder's work for it.
    open=$(mktemp -d)
    chmod 755 "$open"
    cd "$open"
    course <<<'limits: {processes: 4}'
    autograder
    chmod 777 autograder/results
    script autograder/submission/prying \
        "cat $open/autograder/source/cases/far.ans; echo x >$open/autograder/results/forged"
    weak=("$PROGRAMS/without" "namespaces,landlock")

    # The control: left open, the folders let the program pass a hidden case and leave a file.
    run -0 "${weak[@]}" "$PEGMARK" check autograder/submission --case far \
        --suite autograder/source/cases.yaml
    rm autograder/results/forged

    grade "${weak[@]}"
    [[ ! -e autograder/results/forged && $output != *MARKER* ]]
    if ((EUID == 0)); then
        json .score 0
    else
        json 'has("score")' false
        has "hidden cases cannot be protected"
    fi
}

@test "run_autograder outside Gradescope's layout says so, and changes nothing" {
    static_build_only
    course </dev/null
    autograder
    mv autograder/source unpacked
    run -2 unpacked/run_autograder
    has "a folder named source"
    [[ ! -e results ]]
}

@test "setup.sh installs what is missing, and only that" {
    static_build_only
    course <<<'languages: [c]'
    autograder --package some-tool
    mkdir bin
    script bin/apt-get "echo \"\$*\" >>$PWD/asked"
    PATH=$PWD/bin:$PATH autograder/source/setup.sh
    same "$(cat asked)" $'update\ninstall -y --no-install-recommends libc6-dev some-tool'
}

@test "setup.sh asks for Java by number, and uses dnf where there is no apt-get" {
    static_build_only
    course <<<'languages: [java]'
    run -0 autograder
    has "installs Java 17"
    mkdir bin
    ln -s "$(command -v dirname)" "$(command -v chmod)" "$(command -v bash)" bin
    script bin/dnf "echo \"\$*\" >>$PWD/asked"
    PATH=$PWD/bin autograder/source/setup.sh
    [[ ! -e asked ]]
    sed -i 's/^need_java 17/need_java 99/' autograder/source/setup.sh
    PATH=$PWD/bin autograder/source/setup.sh
    same "$(cat asked)" "install -y glibc-devel java-17-openjdk-devel"
    rm bin/dnf
    run -1 env PATH="$PWD/bin" autograder/source/setup.sh
    has "choose an Ubuntu image"
}

@test "the autograder takes lateness from the metadata, by the student's own due date" {
    course <<<'late: {per_day: 1}'
    autograder
    cp right autograder/submission
    grade
    full=$(jq .score <<<"$output")
    metadata() {
        echo '{"created_at": "2026-03-03T00:00:01.5-08:00", "users": ['"$1"'],
            "assignment": {"due_date": "2026-03-02T03:00:00.000000-05:00"}}' >autograder/submission_metadata.json
        grade
    }
    metadata '{}'
    json .score $((full - 2))
    has "2 days late, at 1 a day"
    metadata '{"assignment": {"due_date": "2026-03-04T00:00:00-08:00"}}'
    json .score "$full"
    echo '{}' >autograder/submission_metadata.json
    grade
    json 'has("score")' false
}

@test "a suite that could outlast Gradescope's timeout is pointed out" {
    static_build_only
    course <<<'limits: {time: 60s}'
    run -0 autograder
    has "could take 14 minutes, and gets no score after 10"
    rm -r autograder
    run -0 autograder --minutes 20
    lacks "could take"
    grep -x seconds=1170 autograder/run_autograder
    rm -r autograder
    run -0 autograder --minutes 60
    has "at most 40 minutes"
    grep -x seconds=2370 autograder/run_autograder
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
