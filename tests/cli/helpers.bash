# shellcheck shell=bash disable=SC2034,SC2154 # The tests use these variables; bats sets the others.
# Shared by every end-to-end test. Each test starts in an empty folder of its own.

bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
PEGMARK=${PEGMARK:-$ROOT/build/pegmark}
PROGRAMS=$ROOT/build/programs
GREAT13=$ROOT/cases.yaml
SAMPLES=$ROOT/cases/great13/samples

# One cache for the whole run, so that C++ tests share a precompiled header.
unset VIRTUAL_ENV
export XDG_CACHE_HOME=${PEGMARK_TEST_CACHE:-$BATS_RUN_TMPDIR/cache}
unset NO_COLOR

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

pegmark() {
    "$PEGMARK" "$@"
}

use_static_build() {
    PEGMARK=$ROOT/build/pegmark
}

# For a test that the sanitized build would only slow down or upset. A second pass leaves it out.
static_build_only() {
    [[ -z ${SECOND_PASS-} ]] || skip "runs once, with the static build"
    use_static_build
}

# has TEXT, lacks TEXT: what the last `run` printed.
has() {
    [[ $output == *"$1"* ]] || { echo "missing from the output: $1" && return 1; }
}

lacks() {
    [[ $output != *"$1"* ]] || { echo "must not be in the output: $1" && return 1; }
}

# same ACTUAL EXPECTED
same() {
    [[ $1 == "$2" ]] || { printf 'expected: %s\n  actual: %s\n' "$2" "$1" && return 1; }
}

# json FILTER EXPECTED: the JSON that the last `run` printed, through jq.
json() {
    same "$(jq --raw-output --compact-output "$1" <<<"$output")" "$2"
}

# printed: what the last `run` printed, for a pipe.
printed() {
    printf '%s\n' "$output"
}

# script FILE BODY: a shell script, the cheapest submission there is.
script() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

# one_case [KEYS]: a cases.yaml whose only case expects "ok".
one_case() {
    echo "cases: [{name: only, input: '', expect: ok${1:+, $1}}]" >cases.yaml
}

# check_json STATUS ARGUMENT...: runs `check --format json`, which must exit with STATUS.
check_json() {
    run "-$1" --separate-stderr pegmark check --format json "${@:2}"
}

# eventually COMMAND...: waits up to a minute for the command to succeed.
eventually() {
    for _ in {1..1200}; do
        "$@" && return
        sleep 0.05
    done
    echo "never happened: $*" && return 1
}
