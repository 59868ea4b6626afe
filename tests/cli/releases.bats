#!/usr/bin/env bats
# What earlier releases stored must open whole. Their fixtures are never written again.

load helpers
load class

@test "a results folder and a suite of format 1 open whole" {
    cp -r "$ROOT/tests/fixtures/format-1" old
    cd old
    facts='.students[] | [.student, .name, .late, .score, .max_score, .adjustments,
        [.cases[] | [.name, .hidden, .verdict, .score]], [.findings[] | [.rule, .penalty]]]'
    before=$(jq -c "$facts" results/results.json)
    run -0 pegmark grade class
    has "0 gained, 0 lost, 4 unchanged"
    scores "101=10 102=4.5 103=0 104=0"
    same "$(jq -c "$facts" results/results.json)" "$before"
}

@test "a results folder of 1.1.0 opens whole, with its marks, lateness and replaced submission" {
    cp -r "$ROOT/tests/fixtures/release-1.1.0" old
    cp -r old new
    cd new
    run -0 pegmark grade class
    has "0 gained, 0 lost, 4 unchanged"
    scores "101=16 102=5.7 103=11 104=2"
    facts='.students[] | [.student, .name, .late, .lateness, .max_score, .marks, .adjustments, .ledger,
        [.cases[] | [.name, .hidden, .verdict, .score]]]'
    same "$(jq -c "$facts" results/results.json)" "$(jq -c "$facts" ../old/results/results.json)"
    for file in grades.csv marks.csv adjustments.csv replaced/marks.csv submissions/103.zip; do
        cmp "results/$file" "../old/results/$file"
    done
}

@test "a kit of 1.1.0 grades as it did" {
    old=$ROOT/tests/fixtures/release-1.1.0
    run -0 pegmark check "$old/class/studenta_101_1_prog" --suite "$old/kit/cases.yaml"
    has "Staff award up to 5 more points"
    has "Score: 6/5 on the public cases; 1 hidden case worth 4 points was not run"
}
