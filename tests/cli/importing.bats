#!/usr/bin/env bats
# add --from, for the tests of GitHub Classroom, of Moodle VPL and in files N.run.
# shellcheck disable=SC2016 # The samples' own $ stays as it is.

load helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    script echo 'exec cat'
    echo 'reference: echo' >cases.yaml
}

# put PATH TEXT
put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "$2" >"$1"
}

# passes SUBMISSION NAMES: it passes just these cases.
passes() {
    run --separate-stderr pegmark check --format json "$1"
    json '[.cases[] | select(.verdict == "pass").name] | join(" ")' "$2"
}

# refused FILE TEXT MESSAGE
refused() {
    put "$1" "$2"
    run -2 pegmark add --from "$1"
    has "$3"
    same "$(cat cases.yaml)" 'reference: echo'
}

@test "Classroom's tests keep their comparisons, points and timeouts" {
    put repo/.github/classroom/autograding.json '{"tests": [
        {"name": "inside", "run": "./echo", "input": "15", "output": "5", "points": 2.5},
        {"name": "ends", "run": "./echo", "input": "\n a\r\nb \n", "output": "a\nb", "comparison": "exact"},
        {"name": "middle", "run": "./echo", "input": "a \nb", "output": "a\nb", "comparison": "exact"},
        {"name": "regex", "run": "./echo", "input": " a1\n\n", "output": "^a\\d$", "comparison": "regex"},
        {"name": "exit", "run": "./echo; exit 1", "input": "a", "output": "a", "timeout": 0.5},
        {"name": "exit", "run": "./echo", "points": 1, "colour": "red"}]}'
    run -0 pegmark add --from repo
    has 'middle: warning: reference-fails'
    has 'should have "a" in line 1, but has "a "'
    has '"colour" is not understood'
    has "Total: 3.5 points in 6 cases"
    lacks "pegmark record"
    grep -q 'time: 0.5min' cases.yaml
    passes echo "inside ends regex exit (2)"
}

@test "what Classroom's earlier tests built is there for later ones, and nothing is installed" {
    put autograding.json '{"tests": [
        {"name": "first", "setup": "sudo -H pip3 install pytest && cp echo copy", "run": "./copy"},
        {"name": "builds", "run": "gcc -shared -x c /dev/null -o built"},
        {"name": "last", "setup": "", "run": "ls built && ./copy", "input": "a", "output": "built\na"}]}'
    run -0 pegmark add --from autograding.json
    has '`sudo -H pip3 install pytest` was left out'
    has "student's own copy"
    has "The reference passes all the imported cases."
}

@test "each of VPL's types of output is compared as VPL does" {
    number=0
    while IFS='|' read -r verdict printed expected; do
        printf 'Case = %s %d\r\nInput = %s\r\nOutput = %s\r\n' "$verdict" $((++number)) "$printed" "$expected"
    done >vpl_evaluate.cases <<'END'
pass|So: Hello, WORLD!|hello world
wrong-output|hello world again|hello world
pass|a=3, b=4.50001|3 4.5
wrong-output|3 4.501|3 4.5
wrong-output|3.0|3
pass|3|3.0
wrong-output|1 2 3|2 3
pass|1 2 3|* 2 3
pass|a b|" a b"
wrong-output|a b |" a b"
pass|so a b|*"a b"
wrong-output|abc|/abc$/
pass|ABC|/abc$/im
pass|d|/\d/
pass|\|/[\]/
END
    run -0 pegmark add --from vpl_evaluate.cases
    check_json 1 echo
    json '[.cases[] | select((.name | split(" ")[0]) != .verdict).name]' '[]'
    json '[(.cases | length), .max_score]' '[15,10]'
    has 'The numbers in the output should be \"2 3\", but are \"1 2 3\".'
}

@test "VPL's reductions, exit codes, arguments and fail messages are carried over" {
    put vpl_evaluate.cases 'case=arguments
grade reduction=25%
program arguments=a "b c"
output=wrong
output=b c
case=vital
grade reduction=100%
output=start
case=exit
expected exit code=3
fail message=Look again.
grade reduction=5
input=secret input
output=never
case=other
variation=B
output=1'
    run -0 pegmark add --from . --points 20
    has "line 15 is for the variation B"
    script right 'echo "${2:-start}"; exit 3'
    script close 'echo "${2:-start}"'
    script far 'echo "$2"; exit 3'
    check_json 0 right
    json .score 20
    check_json 1 close
    json .score 15
    lacks "secret input"
    check_json 1 far
    json .score 0
}

@test "files N.run are judged by output, errors, exit code and written file" {
    put tests/1.run './tool tests/1.in tests-out/1.other'
    put tests/1.desc 'copies a file'
    put tests/1.pre 'echo noise; echo more >>tests/1.in'
    put tests/1.post 'sort -r -o tests-out/1.other tests-out/1.other'
    put tests/1.in line
    put tests/1.out out
    put tests/1.err err
    put tests/1.rc 3
    put tests/1.other $'more\nline'
    put tests/1.strange ''
    put tests/2.run 'cat <(echo fresh)'
    put tests/2.pre 'echo fresh > tests/2.out'
    put tests/2.out stale
    put tests/3.run './tool'
    put tool.c '#include <stdio.h>
int main(int c, char **v) { rename(v[1], v[2]); puts("out"); fputs("err\n", stderr); return 3; }'
    echo 'reference: tool.c' >cases.yaml
    run -0 pegmark add --from tests
    has "left out: 1.strange"
    has "3.run has no .out"
    has "The reference passes all the imported cases."
    run -0 cat cases.yaml
    lacks "tests/1.other" # the answer, which the program could copy
    for mistake in 's/"out"/"out "/' 's/"err/"oops/' 's/return 3/return 0/' 's/rename(v.1., v.2.)//'; do
        sed "$mistake" tool.c >wrong.c
        passes wrong.c 2
    done
    run -1 pegmark check wrong.c
    has "copies a file"
    has "./tool tests/1.in"
}

@test "the files of an N.run in a nested folder lie where its command looks" {
    put tests/long/1.run './echo <tests/long/1.in'
    put tests/long/1.in line
    put tests/long/1.out line
    run -0 pegmark add --from tests
    passes echo echo-1
}

@test "nobody is advised to record over an imported answer, and unknown files are named" {
    put data/a.in 1
    put data/a.out 2
    put data/a.rc 0
    run -0 pegmark add --from data
    has "a: warning: reference-fails"
    has "left out: a.rc"
    lacks "pegmark record"
    run -1 pegmark verify
    has "a: warning: reference-fails"
    lacks "pegmark record"
}

@test "a malformed file gets its line and cause, and the suite stays as it was" {
    refused a.json $'{"tests": [\n{"name": "a",}]}' "a.json:2: this is not JSON"
    refused a.json $'{"tests": [{"run": "a"},\n\n{"name": "b"}]}' 'a.json:3: this test has no "run"'
    refused a.json $'{"tests": [\n{"run": "a", "points": "many"}]}' 'a.json:2: the "points"'
    refused a.json '{"tests": [{"run": "a", "comparison": "regex", "output": "("}]}' "a.json:1: the \"output\""
    refused a.cases $'case=a\ntime limit=3' 'a.cases:2: VPL'
    refused a.cases $'case=a\n\noutput=/a/x' 'a.cases:3: `x` follows'
    refused a.cases $'case=a\ngrade reduction=1,5\noutput=1' 'a.cases:2: `1,5` is no grade reduction'
    refused a.cases $'grade reduction=2\noutput=1' 'a.cases:1: the grade reductions add up to 2 of 10'
    refused a.cases $'grade reduction=70%\noutput=1\ncase=b\noutput=2' 'add up to 12 of 10'
    refused a.cases $'case=a\noutput=caf\xe9' 'a.cases:2: this line is not text in UTF-8'
    put tests/1.run true
    put tests/1.out ''
    put tests/1.rc zero
    run -2 pegmark add --from tests
    has "tests/1.rc:1: this is no exit code"
    same "$(cat cases.yaml)" 'reference: echo'
}
