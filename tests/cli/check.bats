#!/usr/bin/env bats
# `pegmark check`: the keys of a case, its options and its exit statuses.

load helpers

ok_in_c() {
    echo 'int puts(const char *); int main(void) { puts("ok"); }' >"$1"
}

three_cases() {
    script sample 'read -r word; echo "$word"'
    cat >cases.yaml <<'END'
cases:
  - {name: first, input: a, expect: a, points: 0.1}
  - {name: second, input: b, expect: B, points: 2}
  - {name: third, input: c, expect: c, points: 0.2}
END
}

@test "the score is the exact sum of the passed cases, and a loss is status 1" {
    three_cases
    check_json 1 sample
    json '[.score, .max_score, [.cases[].verdict]]' '[0.3,2.3,["pass","wrong-output","pass"]]'
}

@test "--case runs only the named cases" {
    three_cases
    check_json 0 sample --case third --case first
    json '[.cases[].name]' '["first","third"]'
    run -2 pegmark check sample --case fourth
    has 'no case `fourth`'
}

@test "a failure's command reproduces it" {
    script 'my sample' 'echo no'
    echo "cases: [{name: a, input: '', expect: no}, {name: it's \$b, input: '', expect: ok}]" >'my suite'
    check_json 1 'my sample' --suite 'my suite'
    run -1 sh -c "$(jq -r '.cases[1].reproduce' <<<"$output") --format json"
    json '[.cases[].name]' '["it'\''s $b"]'
}

@test "arguments and data files reach the program, and written files are compared" {
    script sample 'cat "$1" sub/b.txt >"$2"; echo ok'
    echo A >a.txt
    echo B >other.txt
    printf 'A\nB\n' >both.txt
    one_case 'args: [a.txt, out put], files: {a.txt: a.txt, sub/b.txt: other.txt},
        output_files: {out put: both.txt}'
    check_json 0 sample
    echo C >other.txt
    check_json 1 sample
    json '.cases[0].difference | [.source, .line, .expected, .actual]' '["out put",2,"B","C"]'
}

@test "a program may change its data files, and the next case gets them anew" {
    script sample 'cat data; echo changed >data && cat data'
    echo fresh >data
    echo 'files: [data]
cases: [{name: a, input: a, expect: "fresh\nchanged"}, {name: b, input: b, expect: "fresh\nchanged"}]' \
        >cases.yaml
    check_json 0 sample
    same "$(<data)" fresh
}

@test "stderr and the exit code count only where the case says so" {
    script sample 'echo ok; echo careful >&2; exit 3'
    one_case
    check_json 0 sample
    one_case 'exit_code: 3, expect_stderr: careful'
    check_json 0 sample
    one_case 'exit_code: 0'
    check_json 1 sample
    json '.cases[0] | [.verdict, .diagnosis]' \
        '["wrong-exit","The program exited with code 3, but should exit with 0."]'
    one_case 'expect_stderr: quiet'
    check_json 1 sample
    json '.cases[0].difference.source' stderr
}

@test "the environment is fixed" {
    script sample 'env | sed "s/=.*//" | sort | xargs; echo "$LANG $TZ" >/dev/stdout'
    local names='HOME LANG LOGNAME OMP_NUM_THREADS OPENBLAS_NUM_THREADS PATH PWD PYTHONHASHSEED'
    printf 'cases: [{name: a, input: "", expect: "%s\\nC.UTF-8 UTC"}]' "$names TMPDIR TZ USER" \
        >cases.yaml
    LANG=de_DE TZ=Asia/Tokyo check_json 0 sample
}

@test "with no argument the sources of the current folder are graded, but not the suite's" {
    ok_in_c main.c
    ok_in_c solution.c
    mkdir old
    ok_in_c old/main.c
    one_case
    echo "reference: solution.c" >>cases.yaml
    check_json 0
    json .submission main.c
    rm main.c solution.c
    run -2 pegmark check
    has "no source file in this folder"
}

@test "a folder that holds the suite does not give its files to the compiler" {
    echo 'int marker_of_hidden;' >expected.h
    printf '#include "expected.h"\nint main(void) { return 0; }\n' >main.c
    echo "cases: [{name: a, hidden: true, input: '', expect_file: expected.h}]" >cases.yaml
    check_json 1 .
    json '.cases[0].verdict' build-failed
}

@test "a build failure shows the compiler's words and scores 0" {
    one_case
    echo 'int main(void) { return undeclared_name; }' >main.c
    run -1 pegmark check main.c
    has "main.c:1:25: error:"
    has "undeclared_name"
    has "0/1"
}

@test "a folder without a program is no-submission" {
    one_case
    mkdir sample
    echo text >sample/notes.txt
    check_json 1 sample
    json '[.score, .cases[0].verdict]' '[0,"no-submission"]'
}

@test "a missing compiler is status 3 and no score" {
    unshare -Urm true || skip "needs a mount namespace to hide the compiler in"
    one_case
    ok_in_c main.c
    touch nothing
    run -3 --separate-stderr unshare -Urm sh -c 'mount --bind nothing "$(realpath /usr/bin/gcc)" &&
        exec "$0" check main.c --format json' "$PEGMARK"
    json '[.score, .cases[0].verdict]' '[null,"error"]'
    [[ $stderr == *"apt-get install gcc"* ]]
}

@test "a compiler that cannot build anything is status 3, not a zero" {
    unshare -Urm true || skip "needs a mount namespace to break the compiler in"
    one_case
    ok_in_c main.c
    script broken 'exit 1'
    run -3 unshare -Urm sh -c 'mount --bind broken "$(realpath /usr/bin/as)" &&
        exec "$0" check main.c' "$PEGMARK"
    has "cannot build even an empty program"
}

@test "a host whose own limits are below the case's gives no score" {
    script sample 'echo ok'
    one_case 'limits: {time: 30s}'
    run -3 prlimit --cpu=20 "$PEGMARK" check sample
    has ulimit
    one_case
    run -0 prlimit --cpu=20 "$PEGMARK" check sample
}

@test "build flags that nothing compiles with are the suite's fault" {
    one_case
    echo "build: {flags: [-Wno-such-thing, --nonsense]}" >>cases.yaml
    ok_in_c main.c
    run -2 pegmark check main.c
    has "build.flags"
}

@test "mistakes on the command line are status 2" {
    one_case
    run -2 pegmark check absent.c
    run -2 pegmark check --format yaml
    run -2 pegmark check --nonsense
    run -2 pegmark cases.yaml
    has "pegmark check cases.yaml"
    run -2 pegmark
}

@test "output that cannot be written is status 3" {
    three_cases
    run -3 sh -c '"$0" check sample >/dev/full' "$PEGMARK"
}

@test "colour appears on a terminal only, and never under NO_COLOR" {
    three_cases
    on_terminal() {
        TERM=xterm command script -qec "$PEGMARK check sample" /dev/null
    }
    run -1 on_terminal
    has $'\033['
    NO_COLOR=1 run -1 on_terminal
    lacks $'\033'
    run -1 pegmark check sample
    lacks $'\033'
}

graded_times() {
    [[ $(grep -c '^Score' log) == "$1" ]]
}

@test "--watch grades again on each save, by rename too" {
    one_case
    script sample 'echo no'
    "$PEGMARK" check sample --watch >log 2>&1 3>&- &
    watcher=$!
    eventually graded_times 1
    script renamed 'echo ok'
    mv renamed sample
    eventually graded_times 2
    echo 'echo more' >>sample
    eventually graded_times 3
    same "$(grep '^Score' log | xargs)" "Score: 0/1 Score: 1/1 Score: 0/1"
}

teardown() {
    [[ -z ${watcher:-} ]] || kill "$watcher"
}
