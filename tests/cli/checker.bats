#!/usr/bin/env bats
# Cases that a checker judges.

load helpers

# A submission that prints its input, and a suite whose one case is judged by ./checker.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    script echoes 'exec cat'
    suite '{name: one, input: question, expect: model, points: 3}'
}

# suite CASE...
suite() {
    printf '%s\n' 'checker: checker' 'cases:' "${@/#/  - }" >cases.yaml
}

# check STATUS [OPTION...]: grades the submission, as JSON.
check() {
    run "-$1" --separate-stderr pegmark check echoes --format json "${@:2}"
}

# is_error TEXT: no score, and a diagnosis that holds TEXT.
is_error() {
    check 3
    json '[.score, .cases[0].verdict]' '[null,"error"]'
    json ".cases[0].diagnosis | contains(\"$1\")" true
}

# A checker's folder. It rejects everything, giving the time at which it was built as the reason.
stamping_checker() {
    mkdir "$1"
    cat >"$1/build" <<'EOF'
#!/bin/sh
printf '#!/bin/sh\necho %s >"$3/teammessage.txt"\nexit 43\n' "$(date +%s.%N)" >run
chmod +x run
EOF
    chmod +x "$1/build"
}

@test "exit code 42 accepts output that differs from the expected text" {
    script checker 'exit 42'
    check 0
    json '[.score, .cases[0].verdict]' '[3,"pass"]'
}

@test "exit code 43 rejects even the expected text, with a diagnosis and no diff" {
    suite '{name: one, input: same, expect: same}'
    script checker 'exit 43'
    check 1
    json '[.score, .cases[0].verdict, .cases[0].difference]' '[0,"wrong-output",null]'
    json '.cases[0].diagnosis | contains("checker")' true
}

@test "a checker gets the input, the answer, a folder ending in a slash, and the output" {
    script echoes 'echo reply'
    script checker 'echo $# $(cat "$1") $(cat "$2") $(cat) >"$3teammessage.txt"; exit 43'
    check 1
    json '.cases[0].diagnosis' '3 question model reply'
}

@test "ANSWER is expect_file byte for byte, or empty when nothing is expected" {
    printf 'a \r\n\n\0b' >answer.txt
    suite '{name: file, input: x, expect_file: answer.txt}' '{name: nothing, input: x}'
    script checker 'cksum <"$2" >"$3/teammessage.txt"; exit 43'
    check 1
    json '.cases[0].diagnosis' "$(cksum <answer.txt)"
    json '.cases[1].diagnosis' "$(cksum </dev/null)"
}

@test "a checker sees the output byte for byte, whatever the compare rules" {
    script echoes 'printf "A \\r\\n\\000\\377"'
    echo 'compare: {letter_case: ignore, whitespace: ignore}' >>cases.yaml
    script checker 'cksum >"$3/teammessage.txt"; exit 43'
    check 1
    json '.cases[0].diagnosis' "$(./echoes | cksum)"
}

@test "a case can name its own checker, or none" {
    script checker 'exit 42'
    script strict 'exit 43'
    suite '{name: default, input: x}' '{name: own, input: x, checker: strict}' \
        '{name: compared, input: x, expect: y, checker: ""}'
    check 1
    json '[.cases[].verdict]' '["pass","wrong-output","wrong-output"]'
    json '[.cases[].difference.expected]' '[null,null,"y"]'
}

@test "a checker can be a folder of sources, one source, a binary or Python" {
    mkdir checker
    echo '#define ACCEPT 42' >checker/verdict.h
    printf '#include "verdict.h"\nint verdict(void) { return ACCEPT; }\n' >checker/verdict.c
    echo 'int verdict(void); int main(void) { return verdict(); }' >checker/main.c
    echo 'int main(void) { return 42; }' >single.c
    gcc -o binary single.c
    echo 'raise SystemExit(42)' >checker.py
    suite '{name: folder, input: x}' '{name: source, input: x, checker: single.c}' \
        '{name: binary, input: x, checker: binary}' '{name: python, input: x, checker: checker.py}'
    check 0
    json .score 4
}

@test "a checker is built once for all its cases" {
    stamping_checker checker
    stamping_checker other
    suite '{name: one, input: x}' '{name: other, input: x, checker: other}' \
        '{name: two, input: y}'
    check 1
    json '[.cases[].diagnosis] | [.[0] == .[2], .[0] == .[1]]' '[true,false]'
}

@test "the submission's build settings and limits do not bind the checker" {
    echo 'int main(void) { return 0; }' >main.c
    mkdir checker
    printf '%s\n' 'import subprocess' 'room = b"x" * (40 << 20)' 'subprocess.run("true")' \
        'raise SystemExit(42)' >checker/main.py
    echo 'limits: {memory: 16MB, processes: 1}' >>cases.yaml
    echo 'languages: [c]' >>cases.yaml
    run -0 pegmark check main.c
}

@test "teammessage.txt is the diagnosis, and judgemessage.txt is then only for staff" {
    script checker 'echo too long >"$3/teammessage.txt"
        echo best is 7 >"$3/judgemessage.txt"; exit 43'
    check 1
    json '.cases[0].diagnosis' 'too long'
    lacks 'best is 7'
    run -1 pegmark check echoes
    has 'too long'
    lacks 'best is 7'
    run -1 pegmark check echoes --reveal
    has 'best is 7'
}

@test "judgemessage.txt alone is the diagnosis" {
    script checker 'echo best is 7 >"$3/judgemessage.txt"; exit 43'
    check 1
    json '.cases[0].diagnosis' 'best is 7'
}

@test "a hidden case's messages are shown only with --reveal" {
    suite '{name: one, input: x, hidden: true}'
    for message in team judge; do
        script checker "echo classified | tee \"\$3/${message}message.txt\" >&2; exit 43"
        for format in text json; do
            run -1 pegmark check echoes --format $format
            lacks classified
        done
        check 1 --reveal
        json '.cases[0].diagnosis' classified
    done
}

@test "a checker that breaks on a hidden case gives nothing away" {
    suite '{name: one, input: classified, hidden: true}'
    script checker 'cat "$1" | tee "$3/teammessage.txt" "$3/judgemessage.txt" >&2; exit 1'
    run -3 pegmark check echoes
    lacks classified
    run -3 pegmark check echoes --reveal
    has classified
}

@test "one case's message does not carry over to the next" {
    suite '{name: one, input: loud}' '{name: two, input: quiet}'
    script checker 'grep loud >>"$3/teammessage.txt"; exit 43'
    check 1
    json '[.cases[].diagnosis | contains("loud")]' '[true,false]'
}

@test "a message is cut short and cannot control the terminal" {
    script checker '{ printf "\033[2J\000\377"; seq 100000; } >"$3/teammessage.txt"; exit 43'
    check 1
    json '.cases[0].diagnosis | length < 2000' true
    run -1 pegmark check echoes
    has '[2J'
    lacks $'\033'
}

@test "a submission that crashes fails although the checker would accept" {
    script checker 'exit 42'
    script echoes 'kill -SEGV $$'
    check 1
    json '.cases[0].verdict' crash
}

@test "a submission finds neither the answer nor the feedback folder beside it" {
    script echoes 'exec ls -A'
    suite '{name: one, input: x, expect: model, files: {given.txt: echoes}}'
    script checker 'cat >"$3/teammessage.txt"; exit 43'
    check 1
    json '.cases[0].diagnosis' given.txt
}

@test "a checker need not read all of a large output" {
    script echoes 'exec head -c 900000 /dev/zero'
    script checker 'exit 42'
    check 0
}

@test "a checker that exits with any other code, 0 too, gives an error and no score" {
    for code in 0 1; do
        script checker "exit $code"
        is_error "exited with $code"
    done
}

@test "staff learn a checker's own reason for giving up" {
    for place in '"$3"judgeerror.txt' /dev/stderr '"$3"judgemessage.txt'; do
        script checker "echo no answer for line 2 >$place; exit 1"
        check 3 --reveal
        json '.cases[0].staff_note' "no answer for line 2"
    done
}

@test "a checker that crashes gives an error and no score" {
    script checker 'kill -SEGV $$'
    is_error crashed
}

@test "a checker that hangs gives an error and no score" {
    static_build_only
    script checker 'while :; do :; done'
    is_error 'time limit'
}

@test "a checker that does not build gives an error, and only staff see its source" {
    mkdir checker
    echo 'int main(void) { return classified; }' >checker/main.c
    is_error 'does not build'
    lacks classified
    check 3 --reveal
    has classified
}

@test "one broken checker withholds the whole score, but other cases keep their verdicts" {
    script checker 'exit 0'
    suite '{name: broken, input: x}' '{name: plain, input: x, expect: x, checker: ""}'
    check 3
    json '[.score, .cases[].verdict]' '[null,"error","pass"]'
}

@test "a checker that does not exist is a mistake in the suite" {
    run -2 pegmark check echoes
    has 'cases.yaml:1:10:'
}
