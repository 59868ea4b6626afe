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
    # An adjustment settled the review of 102 then, and that stays.
    same "$(cut -d, -f8 results/grades.csv | paste -sd'|')" "status|review||no submission|review"
    cmp results/replaced/adjustments-1.csv "$ROOT/tests/fixtures/format-1/results/adjustments.csv"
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
    for file in grades.csv replaced/marks.csv submissions/103.zip; do
        cmp "results/$file" "../old/results/$file"
    done
    same "$(grep -v ,adjustment, results/marks.csv | sed 's/,[^,]*$//')" "$(cat ../old/results/marks.csv)"

    # Sheets and commands from before the upgrade undo nothing.
    printf 'student,item,value\n102,style,1\n' >m.csv
    pegmark grade class --marks m.csv
    pegmark grade class --marks ../old/results/marks.csv --marks ../old/results/replaced/marks.csv \
        --adjust ../old/results/adjustments.csv
    scores "101=16 102=3.2 103=11 104=2"
    run -1 grep conflict results/grades.csv
}

@test "what 1.1.0 kept for a student who had left, and edits that it had not read, are taken over" {
    cp -r "$ROOT/tests/fixtures/release-1.1.0/." .
    echo 105,style,2,,,sha-01636b657c09 >>results/marks.csv
    echo 105,3,Away >>results/adjustments.csv
    sed -i 's/^103,style,,/103,style,1,/; s/^104,style,,/104,style,4,/' results/marks.csv
    run -0 pegmark grade class
    has "Kept, but not counted: 105, style"
    lacks "Check again"
    cp class/studentd_104_4_prog class/studente_105_5_prog
    pegmark grade class
    scores "101=16 102=5.7 103=11 104=6 105=7"
}

@test "a kit of 1.1.0 grades as it did" {
    old=$ROOT/tests/fixtures/release-1.1.0
    run -0 pegmark check "$old/class/studenta_101_1_prog" --suite "$old/kit/cases.yaml"
    has "Staff award up to 5 more points"
    has "Score: 6/5 on the public cases; 1 hidden case worth 4 points was not run"
}

@test "a results folder and a kit of 1.2.0 open whole, with the history of their marks" {
    old=$ROOT/tests/fixtures/release-1.2.0
    cp -r "$old/." .
    run -0 pegmark grade class --marks sheets/by-3.csv --marks sheets/by-4.csv --marks sheets/typed.csv
    has "0 gained, 0 lost, 4 unchanged"
    scores "101=14 102=4.5 103=14.5 104=10"
    same "$(cut -d, -f8 results/grades.csv | paste -sd'|')" "status|conflict|||unmarked"
    facts='.students[] | [.student, .name, .late, .lateness, .max_score, .marks, .conflicts, .adjustments,
        .ledger, [.cases[] | [.name, .hidden, .verdict, .score]], [.findings[] | [.rule, .penalty]]]'
    same "$(jq -c "$facts" results/results.json)" "$(jq -c "$facts" "$old/results/results.json")"
    for file in grades.csv history.jsonl submissions/104.zip; do
        cmp "results/$file" "$old/results/$file"
    done

    run -0 pegmark check double.py --suite kit/cases.yaml
    has "Score: 6/6 on the public cases; 1 hidden case worth 4 points was not run"
}
