#!/usr/bin/env bats
# Programs that misbehave get the right verdict, and never an unearned pass.

load helpers

# misbehave WAY VERDICT [KEYS]
misbehave() {
    one_case "args: [$1]${3:+, $3}"
    check_json "$([[ $2 == pass ]] && echo 0 || echo 1)" "$PROGRAMS/misbehave"
    json '.cases[0].verdict' "$2"
}

@test "endless output is stopped at the cap, long before the time limit" {
    misbehave flood output-limit 'limits: {time: 600s}'
    has "over and over"
    ((${#output} < 20000))
    misbehave flood-stderr output-limit
}

@test "spinning is a timeout, in a child or with stdout closed too" {
    misbehave spin timeout 'limits: {time: 100ms}'
    has "stopped after 0.1 s"
    misbehave close-stdout-and-spin timeout 'limits: {time: 100ms}'
    misbehave spin-in-child timeout 'limits: {time: 100ms, processes: 2}'
    has "stuck in a loop"
}

@test "sleeping is a timeout, but the limit is on CPU time" {
    misbehave sleep timeout 'limits: {time: 50ms}'
    has "sleeping"
    misbehave nap pass 'limits: {time: 200ms}'
}

@test "a crash fails even after the right output, and names its signal" {
    misbehave crash crash
    has "segmentation fault"
    misbehave abort crash
    has "an abort"
}

@test "closing stdout is no pass" {
    misbehave close-stdout wrong-output
}

@test "a megabyte of unread input fails nobody" {
    head -c 1048576 /dev/zero >big.in
    echo "cases: [{name: only, args: [ignore-input], input_file: big.in, expect: ok}]" >cases.yaml
    check_json 0 "$PROGRAMS/misbehave"
}

@test "large input and output flow at once" {
    seq 100000 >big.txt
    script sample 'exec cat'
    echo "cases: [{name: only, input_file: big.txt, expect_file: big.txt}]" >cases.yaml
    check_json 0 sample
}

@test "NUL, invalid UTF-8 and escapes fail, and are spelled out" {
    misbehave nul wrong-output
    json '.cases[0].difference.actual' 'ok\0junk'
    misbehave invalid wrong-output
    json '.cases[0].difference.actual' 'ok\xff'
    misbehave escapes wrong-output
    run -1 pegmark check "$PROGRAMS/misbehave"
    has '\x1b[2Jok'
    lacks $'\033'
}

@test "a leftover child that holds the pipe fails nobody" {
    misbehave leave-child pass 'limits: {processes: 2}'
}

@test "a memory hog gets memory-limit, alone or as several processes" {
    misbehave hog memory-limit 'limits: {memory: 64MB}'
    has "64 MB"
    misbehave hog pass
    misbehave hog-together memory-limit 'limits: {memory: 64MB, processes: 4}'
}

@test "a file past the output limit fails" {
    misbehave large-file output-limit
    misbehave large-file pass 'limits: {output: 8MB}'
    script sample 'head -c 100000 /dev/zero >scratch && echo ok'
    one_case 'limits: {output: 1KB}'
    check_json 0 sample
}

@test "system(\"pause\") does no harm" {
    misbehave pause pass
}

@test "addresses are the same in every run" {
    setarch -R true || skip "this host does not let randomization be turned off"
    misbehave addresses wrong-output
    first=$(jq -r '.cases[0].difference.actual' <<<"$output")
    misbehave addresses wrong-output
    json '.cases[0].difference.actual' "$first"
}

@test "a file that only starts like a program is the student's failure" {
    one_case
    printf '\177ELF and then nothing' >sample
    check_json 1 sample
    json '.cases[0].verdict' crash
    has "could not be started"
}
