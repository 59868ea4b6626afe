#!/usr/bin/env bats
# The rest of a grade: manual points, rule decisions, sheets of marks, and regrade requests.
# shellcheck disable=SC2016 # The students' programs expand what is in single quotes.

load helpers
load class

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    small_class
    cat >>cases.yaml <<'YAML'
manual: [{name: style, points: 10}]
late: {per_day: 10%, most: 5}
YAML
}

# sheet FILE ROW...
sheet() {
    printf '%s\n' student,item,value,comment "${@:2}" >"$1"
}

marks() {
    same "$(tail -n +2 results/marks.csv | cut -d, -f1-3 | xargs)" "$1"
}

@test "marks.csv starts as a sheet to fill in, and the unmarked stay out of the gradebook" {
    printf '%s\n' 'Student,ID,Lab (5)' 'Points Possible,,20' A,student-a, B,student-b,4 >book.csv
    pegmark grade class
    marks "student-a,style, student-b,style, student-c,style,"
    sed -i 's/^student-a,style,,/student-a,style,8.5,Name the constants/' results/marks.csv
    run -0 pegmark grade class --gradebook book.csv
    has "Left untouched: B (line 4), unmarked"
    has "Before you upload, mark"
    same "$(tail -n 2 results/gradebook.csv | xargs)" "A,student-a,18.5 B,student-b,4"
    same "$(head -n 3 results/grades.csv | cut -d, -f3,4,8- | xargs)" \
        "score,max_score,status,two,secret,style,days_late,late_penalty 18.5,20,,3,7,8.5,0,0 3,20,unmarked,3,0,,0,0"
    grep -q "Score: 3/20 so far" results/feedback/student-b.txt

    sed -i 's/,style,,/,style,1,/' results/marks.csv
    run -0 pegmark grade class
    lacks "Before you upload"
}

@test "check leaves manual points out, and says that staff award them" {
    run -0 pegmark check class/student-a
    has "Staff award up to 10 more points, for style."
    has "Score: 10/10"
}

@test "feedback shows a ledger that adds up, with the comments" {
    sheet m.csv 'student-a,style,8,"=Good, but terse"' student-a,late,4,Medical
    echo student-a,1.5,Bonus >adjust.csv
    pegmark grade class --marks m.csv --adjust adjust.csv
    same "$(tail -n 6 results/feedback/student-a.txt)" "How the score adds up
    10  Cases
    +8  style, out of 10: =Good, but terse
    -5  4 days late, at 2 a day and at most 5: Medical
  +1.5  Adjusted by staff: Bonus
Score: 14.5/20"
    grep -qF "\"'=Good, but terse\"" results/marks.csv
    before=$(reports)
    pegmark grade class
    same "$(reports)" "$before"
}

@test "sheets merge in any order and over several runs, and a replaced mark is listed and kept" {
    sheet one.csv student-a,style,1, student-b,style,,
    printf '\xef\xbb\xbfWeek 2;;\r\nItem;Student;Value;Comment\r\nSTYLE;student-b;2,5;fine\r\n;;;\r\n' >two.csv
    pegmark grade class --marks two.csv --marks one.csv --out other
    pegmark grade class --marks one.csv
    pegmark grade class --marks two.csv
    run -0 pegmark grade class --marks one.csv
    lacks Replaced
    cmp results/marks.csv other/marks.csv
    scores "student-a=11 student-b=5.5 student-c=0"

    sheet three.csv student-b,style,7,
    run -0 pegmark grade class --marks three.csv
    has "Replaced: student-b, style: 2.5 (fine) → 7, by three.csv:2"
    same "$(jq -sc 'map(select(.students == ["student-b"]) | [.value, .comment])' results/history.jsonl)" \
        '[["2.5","fine"],["7",null]]'
    marks "student-a,style,1 student-b,style,7 student-c,style,"
}

@test "no mark is lost with its file, its student or its item" {
    sheet m.csv 'student-a,style,1,"42"' student-b,style,2, student-b,late,1,
    pegmark grade class --marks m.csv
    rm results/marks.csv
    pegmark grade class
    scores "student-a=11 student-b=3 student-c=0"

    mv class/student-a .
    sed -i 's/name: style/name: looks/' cases.yaml
    run -0 pegmark grade class --replace
    has "Kept, but not counted: student-a, style"
    mv student-a class
    sed -i 's/name: looks/name: style/' cases.yaml
    pegmark grade class
    scores "student-a=11 student-b=3 student-c=0"

    sed -i /,late,/d results/marks.csv
    run -0 pegmark grade class
    has "Withdrawn: student-b, late: 1"
    scores "student-a=11 student-b=5 student-c=0"
}

@test "a mark is flagged once its submission changes, until someone marks the new one" {
    pegmark grade class
    sed 's/^student-b,style,,/student-b,style,3,/' results/marks.csv >monday.csv
    sheet m.csv student-a,style,9,
    pegmark grade class --marks m.csv
    echo '# more' | tee -a class/student-a >>class/student-b
    pegmark grade class
    run -0 pegmark grade class --marks m.csv --marks monday.csv
    has "Check again: student-a, style: 9 was given before the submission changed"
    has "Check again: student-b"
    grep -q '^student-a,.*changed since marked' results/grades.csv
    marks "student-a,style,9 student-a,style, student-b,style,3 student-b,style, student-c,style,"

    sed -i 's/^student-a,style,,/student-a,style,9,/; s/^student-b,style,,/student-b,style,4,/' results/marks.csv
    run -0 pegmark grade class
    lacks "Check again"
    marks "student-a,style,9 student-b,style,4 student-c,style,"
}

@test "a wrong row is refused with its line, and nothing changes" {
    pegmark grade class
    before=$(reports)
    while IFS='|' read -r row words; do
        sheet m.csv student-b,style,1, "$row"
        run -2 pegmark grade class --marks m.csv
        has "m.csv:3"
        has "$words"
    done <<'ROWS'
student-z,style,1,|names no one student
student-a,stile,1,|it has style and late
student-a,style,10.5,|from 0 to 10
student-a,style,-1,|from 0 to 10
student-a,late,1.5,|whole days
student-a,style,8,5|only digits
student-a,style,,Good|a comment but no value
student-a,style,1,Good, but|too many cells
student-b,style,2,|another mark for style at m.csv:2
ROWS
    same "$(reports)" "$before"
    echo 'student-a,style,1,Good, but' >>results/marks.csv
    run -2 pegmark grade class
    has "marks.csv:5:5"
}

@test "a mark on a rule settles its findings in place of the penalty, and an adjustment settles nothing" {
    echo 'rules: [{name: no-globals, forbid: [global], penalty: 4, penalize_if_named: bad}]' >>cases.yaml
    rm class/*
    for name in bad fine other; do
        printf '#include <stdio.h>\nint %s;\nint main(void) { scanf("%%d", &%s); printf("%%d\\n", 2 * %s); }\n' \
            $name $name $name >class/$name.c
    done
    pegmark grade class
    scores "bad=6 fine=10 other=10"
    marks "bad,style, fine,style, fine,no-globals, other,style, other,no-globals,"
    sheet m.csv bad,no-globals,0,Allowed fine,no-globals,3,
    echo other,0,Looked >adjust.csv
    run -0 pegmark grade class --marks m.csv --adjust adjust.csv
    has "1 with findings to review: other"
    scores "bad=10 fine=7 other=10"
    run -1 grep "for staff review" results/feedback/{bad,fine}.txt

    echo bad,1,Bonus >adjust.csv
    run -0 pegmark grade class --adjust adjust.csv
    has "Withdrawn: other, adjustment: 0 (Looked)"
}

@test "--student regrades one student, and the others stand even under a changed suite" {
    sheet m.csv student-{a,b,c},style,1,
    pegmark grade class --marks m.csv --reveal
    cp results/feedback/student-b.txt before.txt
    others='.students[:2] | map(.cases)'
    before=$(jq "$others" results/results.json)
    student class/student-b '$((n * 2))'
    student class/student-c '$((n * 2))'
    student class/student-d 4
    sed -i 's/points: 3/points: 4/; s/points: 7/points: 6/' cases.yaml
    printf '%s\n' 'Student,ID,Lab (5)' 'Points Possible,,20' B,student-b,9 C,student-c,1 >book.csv
    run -0 pegmark grade class --student student-c --gradebook book.csv
    has "A different grade: C (line 4), 1 → 11"
    has "student-d is new"
    scores "student-a=11 student-b=4 student-c=11"
    same "$(jq "$others" results/results.json)" "$before"
    cmp before.txt results/feedback/student-b.txt
    same "$(tail -n 2 results/gradebook.csv | xargs)" "Points Possible,,20 C,student-c,11"
    run -2 pegmark grade class --student nobody
    run -2 pegmark grade class --student student-a --out fresh
}

@test "--submission replaces a student's files until the copy is deleted" {
    pegmark grade class
    student mailed/prog '$((n * 2))'
    run -2 pegmark grade class --submission mailed
    pegmark grade class --student student-c --submission mailed --dry-run
    [[ ! -e results/submissions ]]
    pegmark grade class --student student-c --submission mailed
    rm -r mailed
    run -0 pegmark grade class
    has "student-c is graded on results/submissions/student-c.zip"
    has "0 gained, 0 lost"
    scores "student-a=10 student-b=3 student-c=10"
    rm results/submissions/student-c.zip
    pegmark grade class
    scores "student-a=10 student-b=3 student-c=0"
}

@test "--reveal with --student reveals nothing to the others" {
    pegmark grade class --reveal --out revealed
    sheet m.csv student-b,style,1,
    pegmark grade class --marks m.csv --out plain
    run -1 cmp -s {revealed,plain}/feedback/student-c.txt
    pegmark grade class
    pegmark grade class --student student-c --reveal --marks m.csv
    cmp {revealed,results}/feedback/student-c.txt
    cmp {plain,results}/feedback/student-b.txt
    run -1 grep -e --reveal results/report-files/.command.js
}

@test "--student leaves the others' transcripts and mistakes as they were, whatever was edited" {
    student class/student-d 'one; echo more'
    pegmark grade class
    failures() {
        sed -n 's/^<script id="data"[^>]*>\(.*\)<.script>$/\1/p' results/report.html |
            jq -c '[.failures, .overview.mistakes]'
    }
    before=$(failures)
    [[ $before == *'"dialogue":[['* ]]
    echo '# edited' >>cases.yaml
    sed -i 's/input: 2,/input: "2 ",/' cases.yaml
    for _ in 1 2; do
        pegmark grade class --student student-a
        same "$(failures)" "$before"
    done
}

@test "--submission takes the work of a student who is not in the download" {
    pegmark grade class
    student mailed/prog '$((n * 2))'
    printf '%s\n' 'Student,ID,Lab (5)' 'Points Possible,,20' Z,student-z, >book.csv
    sheet m.csv student-z,style,5,
    run -0 pegmark grade class --student student-z --submission mailed --marks m.csv --gradebook book.csv
    has "student-z is not in the download"
    same "$(tail -n 1 results/gradebook.csv)" Z,student-z,15
    pegmark grade class
    scores "student-a=10 student-b=3 student-c=0 student-z=15"
}

@test "staff name the program where only hidden cases tell two apart" {
    rm class/*
    mkdir class/ann
    echo 'print(int(input()) ** 2)  # the first try, which is the longer' >class/ann/double.py
    echo 'print(int(input()) * 2)' >class/ann/double_final.py
    run -0 pegmark grade class
    has "1 whose program is in doubt: ann"
    student class/bo 4
    pegmark grade class
    echo '# edited' >>cases.yaml
    pegmark grade class --student bo
    grep -q '^ann,.*,program in doubt,' results/grades.csv
    marks "ann,style, ann,program, bo,style,"
    sheet m.csv ann,program,final.py,
    run -2 pegmark grade class --marks m.csv
    has "they have double.py and double_final.py"
    for named in double.py=3 double_final.py=10; do
        sheet m.csv "ann,program,${named%=*},"
        pegmark grade class --marks m.csv
        run -0 pegmark grade class
        lacks doubt
        scores "ann=${named#*=} bo=3"
    done
}

@test "--sources writes each student's cleaned sources, and only into a folder of its own" {
    mkdir -p class/x/project/__MACOSX class/y
    echo 'print(4)' | tee class/x/project/{main.py,__MACOSX/junk.py,report.pdf} >class/y/old.py
    pegmark grade class --sources sources
    same "$(cd sources && find ./* -type f | sort | xargs)" "./x/main.py ./y/old.py"
    rm -r class/y
    pegmark grade class --sources sources --replace
    same "$(ls sources)" x
    run -2 pegmark grade class --sources class/more
    run -2 pegmark grade class --sources .
}
