#!/usr/bin/env bats
# verify, and the suites that are shipped.
# shellcheck disable=SC2016 # The scripts are written out, not run here.

load helpers
load authoring

@test "the Great 13 suite is sound" {
    run -0 pegmark verify --suite "$GREAT13"
    has "Total: 55 points in 9 cases"
}

@test "the chess suite is sound" {
    static_build_only
    run -0 pegmark verify --suite "$ROOT/cases/chess/cases.yaml" --format json
    json '[.findings, .case_count > 0]' '[[],true]'
}

@test "the shipped suites fit the schema, and a misspelt key does not" {
    static_build_only
    validate() {
        /usr/bin/python3 -c 'import json, jsonschema, sys, yaml
for path in sys.argv[2:]:
    jsonschema.validate(yaml.safe_load(open(path)), json.load(open(sys.argv[1])))' \
            "$ROOT/docs/suite.schema.json" "$@"
    }
    validate "$GREAT13" "$ROOT"/cases/*/*.yaml "$ROOT"/tests/fuzz/suite_seeds/every_key.yaml
    echo 'cases: [{name: a, expcet: b}]' >bad.yaml
    run -1 validate bad.yaml
    has "expcet"
}

@test "verify finds each kind of weak case, and none among the sound ones" {
    suite 'read -r word; case $word in quiet) ;; *) echo "$word";; esac' 'cases:
  - {name: sound, input: a, expect: a}
  - {name: looser, input: a, expect: a, compare: {letter_case: ignore}}
  - name: commented
    input: b
    expect: b # a remark
  - {name: twin, input: "a\n", expect: "a\n"}
  - {name: wrong, input: c, expect: d}
  - {name: silent, input: quiet, expect: ""}
  - {name: tight, input: abcdefg, expect: abcdefg, limits: {output: 10B}}
  - name: eaten
    input: "e # f"
    expect: e # f'
    before=$(snapshot)
    run -1 pegmark verify --format json
    json '[.findings[] | "\(.case) \(.kind)"] | sort | join(", ")' \
        'eaten eaten-text, eaten reference-fails, silent passes-silence, tight near-limit, twin duplicate, wrong reference-fails'
    json '.findings[] | select(.kind == "eaten-text") | .place' 'cases.yaml:15:13'
    same "$(snapshot)" "$before"
}

@test "verify finds a reference that passes once but not twice" {
    static_build_only
    # Each of these passes by the toss of a coin: one in four passes first and then fails.
    suite 'echo $(($(od -An -N1 -tu1 /dev/urandom) % 2))' 'cases:'
    for number in {1..80}; do
        echo "  - {name: toss-$number, input: $number, expect: 0}"
    done >>cases.yaml
    run -1 pegmark verify --format json
    json '[.findings[].kind] | unique' '["reference-fails","unsteady"]'
}

@test "verify finds a checker that accepts anything, and stops at a broken one" {
    suite 'echo a' 'cases: [{name: a, checker: judge}]'
    script judge 'exit 42'
    run -1 pegmark verify --format json
    json '[.findings[].kind]' '["passes-silence"]'
    script judge 'exit 1'
    run -3 pegmark verify
    has "broken"
}

@test "verify holds the reference to the suite's rules" {
    printf '#include <stdio.h>\nint board[3];\nint main(void) { puts("a"); }\n' >reference.c
    printf '%s\n' 'reference: reference.c' 'cases: [{name: a, expect: a}]' \
        'rules: [{name: no-arrays, forbid: array, penalty: 1}]' >cases.yaml
    run -1 pegmark verify --format json
    json '[.findings[].kind]' '["reference-penalized"]'
}

@test "without a reference, verify says so and still lists the points" {
    echo 'cases: [{name: a, points: 2, expect: a}, {name: b, hidden: true, input: b, expect: b}]' >cases.yaml
    run -1 pegmark verify
    has "no-reference"
    has "Total: 3 points in 2 cases, of which 1 in 1 hidden case"
}

@test "verify tells a stale text from one that recording cannot mend" {
    suite 'read -r word; [ "$word" = clock ] && date +%s || echo new' \
        'cases: [{name: stale, expect: old}, {name: clock, input: clock, expect: "1"}]'
    run -1 pegmark verify --format json
    json '[.findings[] | .case + ":" + .kind]' \
        '["stale:reference-fails","clock:reference-fails","clock:unsteady"]'
}

@test "a suite whose files are too large together is refused before they are read" {
    echo "cases:" >cases.yaml
    for n in {1..17}; do
        truncate --size 64M "$n.in"
        echo "  - {name: c$n, input_file: $n.in, expect_file: missing}" >>cases.yaml
    done
    run -2 pegmark verify
    has "cases.yaml:17:29: with this file, the suite is past the limit of 1024 MB"
}
