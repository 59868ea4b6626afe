#!/usr/bin/env bats
# The history of marks: no copy, repeat, order or kill loses or undoes one.
# shellcheck disable=SC2016 # awk and the students' programs expand what is in single quotes.

load helpers
load class

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    small_class
    cat >>cases.yaml <<'YAML'
manual: [{name: style, points: 10}]
late: {per_day: 1}
YAML
    pegmark grade class >/dev/null
}

# typed FILE ROW...
typed() {
    printf '%s\n' student,item,value,comment "${@:2}" >"$1"
}

# edit FILE STUDENT OLD NEW: changes a value of style, as a TA would.
edit() {
    awk -F, -v OFS=, -v id="$2" -v old="$3" -v new="$4" \
        '$1 == id && $2 == "style" && $3 == old { $3 = new } 1' "$1" >edited
    cat edited >"$1"
}

status_of() {
    same "$(grep "^$1," results/grades.csv | cut -d, -f8)" "$2"
}

@test "any TAs, stale copies, repeats, sorting and kills keep each last decision or show a conflict" {
    static_build_only
    python3 "$ROOT/tests/cli/marking_model.py" "$PEGMARK" 1 2 3
}

@test "two edits of one mark are a conflict that shows both, until someone decides" {
    cp results/marks.csv a.csv
    cp results/marks.csv b.csv
    sed -i 's/^student-a,style,,/student-a,style,8,Good/' a.csv
    sed -i 's/^student-a,style,,/student-a,style,5,Terse/' b.csv
    run -0 pegmark grade class --marks a.csv --marks b.csv
    has "Conflict: student-a, style: 8 (Good) counts, but b.csv:2 says 5 (Terse)"
    status_of student-a conflict
    grep -qF "b.csv:2 says 5 (Terse)" results/marks.csv
    same "$(jq -c '.students[0].conflicts' results/results.json)" \
        '[{"item":"style","value":5,"comment":"Terse","source":"b.csv:2"}]'
    run -1 grep Terse results/feedback/student-a.txt

    cp -r results undecided
    for choice in "8  style, out of 10: Good" "5  style, out of 10: Terse"; do
        rm -r results
        cp -r undecided results
        edit results/marks.csv student-a "" "${choice%% *}"
        pegmark grade class
        pegmark grade class --marks b.csv --marks a.csv
        status_of student-a ""
        grep -q "+$choice" results/feedback/student-a.txt
    done
}

@test "a typed row counts once, even when its sheet has grown, and a renamed copy undoes nothing" {
    typed a.csv student-a,style,1,
    typed b.csv student-a,style,2,
    pegmark grade class --marks a.csv --marks b.csv
    echo student-b,style,4, >>a.csv
    run -0 pegmark grade class --marks a.csv
    has "Merged before: student-a, style: 1 in a.csv:2; 2 still counts"
    scores "student-a=12 student-b=7 student-c=0"
    typed copy.csv student-a,style,1, student-c,style,1,
    pegmark grade class --marks copy.csv
    status_of student-a conflict
    typed a.csv student-a,style,3,
    pegmark grade class --marks a.csv
    status_of student-a ""
    typed a.csv student-a,style,none,
    pegmark grade class --marks a.csv
    status_of student-a unmarked
}

@test "marks.csv saved from before a colleague's marks withdraws only what was deleted or emptied" {
    typed a.csv student-a,style,1, student-a,late,1, student-c,style,5,
    pegmark grade class --marks a.csv
    grep -v ,late, results/marks.csv >open.csv
    edit open.csv student-c 5 ""
    typed b.csv student-b,late,2, student-a,style,9,
    pegmark grade class --marks b.csv
    cp open.csv results/marks.csv
    pegmark grade class
    scores "student-a=19 student-b=1 student-c=0"
}

@test "a row typed into marks.csv undoes nothing when the open file is saved again" {
    cp results/marks.csv open.csv
    echo student-a,late,1, | tee -a open.csv >>results/marks.csv
    typed b.csv student-a,late,2,
    pegmark grade class --marks b.csv
    edit open.csv student-b "" 4
    cp open.csv results/marks.csv
    pegmark grade class
    scores "student-a=8 student-b=7 student-c=0"
    status_of student-a unmarked
}

@test "a copy that has lost its column of comments erases none" {
    typed a.csv student-a,style,1,Good student-b,style,1,Terse
    pegmark grade class --marks a.csv
    cut -d, -f1-3,5- results/marks.csv >b.csv
    edit b.csv student-b 1 2
    pegmark grade class --marks b.csv
    same "$(cut -d, -f3,4 results/marks.csv | xargs)" "value,comment 1,Good 2,Terse ,"
}

@test "a mark that is saved into marks.csv during a run counts in the next" {
    static_build_only
    sed 's/^student-a,style,,/student-a,style,8,/' results/marks.csv >saved.csv
    typed b.csv student-b,style,2,
    printf '#!/bin/sh\nsleep 1\n' >class/student-c
    "$PEGMARK" grade class --marks b.csv >said 3>&- &
    grader=$!
    is_running() { pgrep -P $grader >/dev/null; }
    eventually is_running
    kill -STOP $grader
    cat saved.csv >results/marks.csv
    kill -CONT $grader
    wait $grader
    grep -q "marks.csv was saved during this run" said
    pegmark grade class
    scores "student-a=18 student-b=5 student-c=0"
}

@test "adjustments are marks that add up, and --adjust replaces only its own" {
    typed a.csv student-a,adjustment,2,Bonus student-a,adjustment,2,Bonus student-b,adjustment,-1,Rude
    echo student-a,0.5,Listed >adjust.csv
    for _ in 1 2; do
        pegmark grade class --marks a.csv --adjust adjust.csv
        scores "student-a=14.5 student-b=2 student-c=0"
    done
    sed -i 's/,0.5,Listed/,1,Listed/; /Rude/{p;s/-1,Rude/-2,Again/}' results/marks.csv
    pegmark grade class --adjust adjust.csv
    scores "student-a=15 student-b=0 student-c=0"
    echo student,points,note >adjust.csv
    pegmark grade class --adjust adjust.csv
    scores "student-a=14 student-b=0 student-c=0"
}

@test "an adjustment that is corrected in its sheet counts once" {
    for row in "-2,Wrong nmae:8" "-2,Wrong name:8" "-1,Wrong name:9" "-1,Wrong name:9" 3,Bonus:12; do
        typed a.csv "student-a,adjustment,${row%:*}"
        pegmark grade class --marks a.csv
        scores "student-a=${row#*:} student-b=3 student-c=0"
    done
    cp results/marks.csv a.csv
    echo student-a,adjustment,3,Another >>a.csv
    pegmark grade class --marks a.csv
    echo student-b,adjustment,1,Typed >>results/marks.csv
    run -0 pegmark grade class --marks results/marks.csv
    lacks already
    scores "student-a=15 student-b=4 student-c=0"
}

@test "a folder is one assignment's, and takes no sheet about other submissions" {
    sed 's/,style,,/,style,3,/' results/marks.csv >week1.csv
    pegmark grade class --marks week1.csv
    before=$(reports)
    sed -i 's/name: Doubling/name: Week 2/' cases.yaml
    run -2 pegmark grade class
    has 'another suite, "Doubling"'
    has "another --out, or pass --renamed"
    same "$(reports)" "$before"
    pegmark grade class --renamed --student student-b
    pegmark grade class
    scores "student-a=13 student-b=6 student-c=3"

    echo '# week 2' >>class/student-b
    run -2 pegmark grade class --out week2 --marks week1.csv
    has "week1.csv:3:1: this row is about a submission of student-b that was never graded here"

    sed -i 's/name: Week 2/name: Week 3/' cases.yaml
    mv results/results.json .
    run -2 pegmark grade class
    pegmark grade class --replace
    scores "student-a=10 student-b=3 student-c=0"
    grep -q '"value":"3"' results/replaced/history-1.jsonl
}

@test "a row whose id a spreadsheet made another student's is refused" {
    student class/1.1/prog 4
    student class/1.10/prog 4
    pegmark grade class
    sed 's/^1.10,style,,,1.10,/1.1,style,7,,1.1,/' results/marks.csv >m.csv
    run -2 pegmark grade class --marks m.csv
    has "m.csv:3:1: the id is 1.1, but the rest of this row is another student's"
}

@test "a damaged history is refused with its line" {
    echo '{"id":' >>results/history.jsonl
    run -2 pegmark grade class
    has "history.jsonl:5: this line is damaged"
}

@test "--deal shares out the students who need a person, and never writes over a sheet" {
    student class/student-d 4
    typed a.csv student-b,style,1,
    run -0 pegmark grade class --marks a.csv --deal 2
    has "results/sheets/round-1"
    cd results/sheets
    same "$(cut -d, -f1 round-1/* | xargs)" "student student-a student-b student-d student student-c"
    sed -i 's/,style,,/,style,2,/' round-1/marks-2.csv
    cd ../..
    run -0 pegmark grade class --deal 2
    has "results/sheets/round-2"
    pegmark grade class --marks results/sheets/round-1/marks-2.csv
    scores "student-a=10 student-b=4 student-c=2 student-d=3"
}
