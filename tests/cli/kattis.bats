#!/usr/bin/env bats
# add --from, for Kattis problem packages.
# shellcheck disable=SC2016 # The samples' own $ stays as it is.

load helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    echo 'name: Imported' >cases.yaml
    script echo 'exec cat "$@"'
}

# put PATH TEXT: a file of the package.
put() {
    mkdir -p "$(dirname "problem/$1")"
    printf '%s\n' "$2" >"problem/$1"
}

# pair PATH INPUT ANSWER
pair() {
    put "data/$1.in" "$2"
    put "data/$1.ans" "$3"
}

@test "the default validator, its flags, arguments, files and limits are carried over" {
    put problem.yaml $'problem_format_version: 2025-09\nlimits: {time_limit: 1.5, memory: 64}'
    pair sample/1 $'YES\n1   2' $'yes 1\n2'
    pair secret/near '1000.05 0.00005' '1000 0'
    pair secret/far 1001 1000
    put data/secret/test_group.yaml 'output_validator_args: [float_tolerance, 1e-4]'
    pair secret/strict Yes yes
    put data/secret/strict.yaml $'output_validator_args: [case_sensitive]\nhint: Mind the case.'
    pair secret/file '' inside
    put data/secret/file.yaml 'args: [data.in]'
    put data/secret/file.files/data.in inside
    pair invalid_input/negative -1 -1
    pair invalid_output/odd 1 1
    put include/c/extra.h ''
    run -0 pegmark add --from problem --format json
    json '[.findings[].kind] | unique' '["left-out"]'
    has "include/, were left out"
    has "states no output limit"
    lacks "states no memory limit"
    rm -r problem
    grep -q 'limits: {time: 1.5s, memory: 64MB}' cases.yaml
    check_json 1 echo --reveal
    json '[.cases[] | "\(.name) \(.verdict) \(.max_score)"]' \
        '["1 pass 0","far wrong-output 1","file pass 1","near pass 1","strict wrong-output 1"]'
    has "Mind the case."
}

@test "groups become points and needs" {
    put problem.yaml $'problem_format_version: 2025-09\ntype: scoring'
    pair sample/s 1 1
    pair secret/easy/a 1 1
    pair secret/easy/b 1 1
    pair secret/hard/c 1 1
    pair secret/hard/d 1 2
    pair secret/last/e 1 1
    put data/secret/easy/test_group.yaml $'max_score: 30\nrequire_pass: sample'
    put data/secret/hard/test_group.yaml $'max_score: 50\nscore_aggregation: sum'
    put data/secret/last/test_group.yaml $'max_score: 20\nrequire_pass: secret/hard'
    run -0 pegmark add --from problem/data
    check_json 1 echo
    json '[.score, .max_score, .cases[-1].name, .cases[-1].verdict]' '[55,100,"all of secret/last","blocked"]'
}

@test "a legacy package's validator, flags and groups are carried over" {
    put problem.yaml $'type: scoring\nvalidation: custom\nvalidator_flags: first'
    put output_validators/any/run $'#!/bin/sh\n[ "$4 $5" = "first second" ] && cmp -s - "$2" && exit 42\nexit 43'
    put data/testdata.yaml 'output_validator_flags: second'
    pair secret/g1/a 1 1
    pair secret/g1/b 1 1
    pair secret/g2/c 1 2
    put data/secret/g1/testdata.yaml $'accept_score: 40\ngrader_flags: min'
    put data/secret/g2/testdata.yaml $'accept_score: 60\ngrader_flags: min'
    run -0 pegmark add --from problem
    check_json 1 echo
    json '[.score, .max_score]' '[40,100]'
}

@test "an interactive package gets its interactor, and a multi-pass one is refused" {
    put problem.yaml 'type: multi-pass'
    put output_validator/run $'#!/bin/sh\ncat "$1"\nread -r word\n[ "$word" = ping ] && exit 42\nexit 43'
    pair secret/1 ping ''
    run -2 pegmark add --from problem
    has "cannot judge"
    put problem.yaml 'type: interactive'
    run -0 pegmark add --from problem
    run -0 pegmark check echo
}

@test "any exit code but 0 fails a case, before a validator is asked" {
    put problem.yaml 'name: Exit'
    put output_validator/run $'#!/bin/sh\nexit 43'
    pair secret/1 1 1
    run -0 pegmark add --from problem
    script leaves 'cat; exit 1'
    check_json 1 leaves
    json '.cases[0].verdict' wrong-exit
}

@test "a validator's score.txt gives the points, and constants are filled in" {
    put problem.yaml $'problem_format_version: 2025-09\ntype: scoring\nconstants: {bonus: {value: 2, word: two}, most: 50}'
    put output_validator/run $'#!/bin/sh\n[ "$4 {{bonus.word}} {{none}}" = "2 two {""{none}}" ] || exit 43\ncat >"$3/score.txt"\nexit 42'
    put data/secret/test_group.yaml $'max_score: {{most}}\noutput_validator_args: ["{{bonus}}"]'
    pair secret/low 10 0
    pair secret/over 40 0
    run -0 pegmark add --from problem
    check_json 1 echo
    json '[.cases[] | "\(.verdict) \(.score)/\(.max_score)"]' '["partial 10/25","pass 25/25"]'
}

@test "a group of cases from deep within secret/ is hidden" {
    put problem.yaml 'name: Deep'
    pair secret/large/dense/1 a a
    run -0 pegmark add --from problem/data/secret/large/dense --format json
    json '[.cases[].hidden]' '[true]'
}
