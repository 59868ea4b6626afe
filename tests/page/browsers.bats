#!/usr/bin/env bats
# The page, used in Chromium and in Firefox. What is done there is in the scripts beside this file.

load ../cli/helpers

FIXTURES=$ROOT/tests/fixtures/page

# in_both_browsers SCRIPT ARGUMENT...: side by side, each in a folder of its own.
in_both_browsers() {
    local browser jobs=() status=0
    for browser in chromium firefox; do
        mkdir $browser
        (cd $browser && HOME=$PWD node "$ROOT/tests/page/$1.mjs" $browser "${@:2}" >log 2>&1) &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do
        wait "$job" || status=1
    done
    tail -n 200 chromium/log firefox/log
    return $status
}

@test "every Great 13 sample fares as on the command line" {
    in_both_browsers agreement "$GREAT13" "$SAMPLES"/* "$ROOT/reference/great13"
}

@test "the examples that the page can run fare as on the command line" {
    local example all=()
    for example in "$ROOT"/cases/{dice,negative,pyramid}; do
        all+=("$example/cases.yaml" "$example"/samples/*)
    done
    in_both_browsers agreement "${all[@]}"
}

@test "C, C++ and Python programs run, fail and are explained as on the command line" {
    in_both_browsers agreement \
        "$FIXTURES"/c/{cases.yaml,program} "$FIXTURES"/cxx/{cases.yaml,program} \
        "$FIXTURES"/python/{cases.yaml,program}
}

@test "cases with a program of their own, and rules on code, fare as on the command line" {
    in_both_browsers agreement "$FIXTURES"/programs/{cases.yaml,program}
}

@test "function cases fare as on the command line" {
    local calls=$ROOT/tests/fixtures/calls
    in_both_browsers agreement "$calls"/c/{cases.yaml,program.c} "$calls"/cxx/{cases.yaml,program.cpp} \
        "$calls"/python/{cases.yaml,program.py}
}

@test "the page builds what the command line builds, and no more" {
    in_both_browsers building
}

@test "beginners' mistakes are judged and pointed to as on the command line" {
    in_both_browsers mistakes
}

@test "each Python of the runtime runs programs, and one that is not the grader's is named" {
    in_both_browsers pythons
}

@test "an open tab takes new cases, and can be stopped" {
    in_both_browsers changing
}

@test "within another origin's frame, a check after an edit takes the edit" {
    in_both_browsers framed
}

@test "a student checks, edits and checks again, by keyboard, and downloads the tools once" {
    in_both_browsers checking
}

@test "what the page cannot do, and what goes wrong with it, is said plainly" {
    in_both_browsers troubles
}
