#!/usr/bin/env bats
# `pegmark grade`: what it writes, and what a regrade does.
# shellcheck disable=SC2016 # The students' programs expand what is in single quotes.

load helpers
load class

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    small_class
}

@test "grade writes every report into a private folder, and keeps hidden cases out of feedback" {
    echo notes >class/README.txt
    run -0 pegmark grade class
    has "results/report.html"
    has "README.txt was left out"
    scores "student-a=10 student-b=3 student-c=0"
    same "$(stat -c %a results)" 700
    same "$(cut -d, -f1,3 results/grades.csv | xargs)" \
        "student,score student-a,10 student-b,3 student-c,0"
    grep -q student-b results/report.html
    grep -q 40404 results/results.json
    run -1 grep -r -e 40404 -e 80808 results/feedback

    run -0 pegmark grade class --reveal
    grep -q 80808 results/feedback/student-b.txt
    run -0 pegmark grade class
    run -1 grep -r 80808 results/feedback
}

@test "the reports are the same for any --jobs, through shards, and from a zip" {
    cp class/student-b class/student-d
    pegmark grade class --jobs 1
    pegmark grade class --jobs 4 --out four
    same "$(reports four)" "$(reports)"

    zip -qr class.zip class
    for shard in 1 2 3; do
        pegmark grade class.zip --out shared --shard $shard/3 --format json >"shard-$shard.json"
    done
    same "$(jq -r '.students[].student' shard-?.json | sort | xargs)" \
        "student-a student-b student-c student-d"
    [[ ! -e shared/results.json ]]
    before=$(stored shared)
    pegmark grade class.zip --out shared
    same "$(stored shared)" "$before"
    same "$(reports shared)" "$(reports)"
}

@test "students with the same files get the same result, even from a program that varies" {
    rm class/student-[bc]
    student class/x/prog '4; exec date +%N'
    cp -r class/x class/y
    run -0 --separate-stderr pegmark grade class --jobs 3 --format json
    json '.students[1].cases[0].difference.actual | length' 9
    json '.students[1].cases == .students[2].cases' true
    same "$output" "$(cat results/results.json)"
}

@test "a regrade runs only what is new, and says who gained and lost" {
    pegmark grade class
    before=$(stored)
    sed -i 's/points: 3/points: 5/' cases.yaml
    run -0 pegmark grade class
    has "2 gained, 0 lost"
    has "student-b: 3 → 5"
    same "$(stored)" "$before"

    echo '  - {name: zero, input: 0, expect: 0}' >>cases.yaml
    run -0 pegmark grade class
    scores "student-a=13 student-b=6 student-c=0"
    same "$(comm -23 <(echo "$before") <(stored))" ""
}

@test "--dry-run shows the changes and makes none" {
    pegmark grade class
    before=$(reports)
    student class/student-c '$((n + n))'
    echo student-a,-1,late >adjust.csv
    run -0 pegmark grade class --dry-run --adjust adjust.csv
    has "student-c: 0 → 10"
    has "student-a: 10 → 9"
    same "$(reports)" "$before"
}

@test "a bad submission costs only its own student" {
    echo "not a zip" >class/corrupt.zip
    mkdir class/empty class/link
    ln -s ../student-a class/link/prog
    run -0 pegmark grade class
    scores "corrupt=0 empty=0 link=0 student-a=10 student-b=3 student-c=0"
    grep -q damaged results/feedback/corrupt.txt
    grep -q "it is a link" results/feedback/link.txt
}

@test "a Canvas download goes into the Canvas gradebook, in any locale" {
    mkdir canvas
    echo '#include "twice.h"' >canvas/sampleünï_LATE_101_7_main-1.c
    printf '#include <stdio.h>\nint main(void) { int n; scanf("%%d", &n); printf("%%d\\n", 2 * n); }\n' \
        >canvas/sampleünï_LATE_101_8_twice-2.h
    cp class/student-b canvas/studentb_102_9_prog
    (cd canvas && zip -q ../submissions.zip ./*)
    printf '%s\r\n' 'Student,ID,Section,Lab (5)' 'Points Possible,,,20' 'A,101,,' 'B,102,,' 'C,103,,1' >book.csv

    run -2 pegmark grade submissions.zip --gradebook book.csv
    has "--scale"
    [[ ! -e results/.store ]]
    LC_ALL=C run -0 pegmark grade submissions.zip --gradebook book.csv --scale
    has "a download from Canvas"
    has "Left untouched: C (line 5), absent"
    same "$(tail -n 3 results/gradebook.csv)" $'A,101,,20\r\nB,102,,6\r\nC,103,,1\r'
    same "$(jq -c '.students[0] | [.name, .late]' results/results.json)" '["sampleünï",true]'

    touch -d yesterday results/gradebook.csv
    run -0 pegmark grade submissions.zip
    has "gradebook.csv is older than these grades"
}

@test "adjustments persist until they are replaced, and a regrade flags one whose score moved" {
    printf 'student,points,note\nstudent-b,1.5,for the write-up\n' >adjust.csv
    pegmark grade class --adjust adjust.csv
    rm adjust.csv
    student class/student-b '$((n * 2))'
    run -0 pegmark grade class
    has "Check the adjustment"
    scores "student-a=10 student-b=11.5 student-c=0"
    grep -q "for the write-up" results/feedback/student-b.txt

    printf 'student,points,note\nstudent-z,1,\n' >adjust.csv
    run -2 pegmark grade class --adjust adjust.csv
    has 'adjust.csv:2:1: "student-z"'
    echo student,points,note >adjust.csv
    pegmark grade class --adjust adjust.csv
    pegmark grade class
    scores "student-a=10 student-b=10 student-c=0"
}

@test "the summary counts the blocked in a pass rate, and names extra credit and points to come" {
    cat >>cases.yaml <<'YAML'
  - {name: both, points: 2, needs: [two, secret]}
  - {name: bonus, points: 4, extra_credit: true, input: 1, expect: "2"}
manual: [{name: style, points: 30}]
YAML
    run -0 pegmark grade class
    [[ $(grep ' both ' <<<"$output") == *" 33%  1/3" ]]
    [[ $(grep ' bonus ' <<<"$output") == *"1/3  extra credit" ]]
    has "up to 30 of those points are still to come"
    has "Extra credit adds up to 4"
}

@test "results right inside the class are no student, and other places that would mislead are refused" {
    cd class
    pegmark grade . --suite ../cases.yaml
    pegmark grade . --suite ../cases.yaml
    scores "student-a=10 student-b=3 student-c=0"
    run -2 pegmark grade . --suite ../cases.yaml --out new/deeper/
    has "would be taken for submissions"
    run -2 pegmark grade . --suite ../cases.yaml --out .
    cd "$BATS_TEST_TMPDIR"
    chmod 755 .
    run -2 pegmark grade class --out .
    has "give --out a folder of its own"
    same "$(stat -c %a .)" 755
}

@test "an id that is a path stays inside feedback/" {
    student export/submission_1/prog 4
    printf 'submission_1:\n  :submitters:\n  - :sid: ../../x\n' >export/submission_metadata.yml
    pegmark grade export
    same "$(ls -A results/feedback)" "%2E.%2F..%2Fx.txt"
}

@test "options that make no sense are refused" {
    for options in "--jobs 0" "--jobs x" "--shard 0/2" "--shard 3/2" "--shard 1" "--slurm -1" \
        "--scale" "--shard 1/2 --reveal"; do
        # shellcheck disable=SC2086
        run -2 pegmark grade class $options
    done
    run -2 pegmark grade absent
    [[ ! -e results ]]
}

@test "the files beside the report follow the class" {
    mkdir other && cd other
    one_case
    mkdir class
    script class/a 'echo FIRST'
    pegmark grade class
    script class/a 'echo SECOND'
    pegmark grade class
    run -0 cat results/report-files/*
    has "echo SECOND"
    lacks FIRST
}
