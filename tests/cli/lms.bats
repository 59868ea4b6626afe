#!/usr/bin/env bats
# Each LMS from its download to what is uploaded again: scores, lateness and feedback.

load helpers
load class

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >cases.yaml <<'YAML'
name: Lab
late: {due: 2026-03-02 09:00, per_day: 1}
cases:
  - {name: open, points: 4, input: "", expect: "7"}
  - {name: secret, points: 6, hidden: true, input: HIDDEN-INPUT, expect: "7"}
YAML
}

# hand_in NAME ANSWER
hand_in() {
    student "class/$1" "$2"
}

# column TITLE: that column of the filled gradebook, as Python reads it.
column() {
    python3 -c 'import csv, sys
print("|".join(row[sys.argv[1]] or "" for row in csv.DictReader(open("results/gradebook.csv"))))' "$1"
}

zipped() {
    same "$(unzip -Z1 results/feedback.zip | paste -sd'|')" "$1"
}

@test "Canvas: a group's name may end in a number, and feedback answers a text attachment" {
    hand_in doe_LATE_3_9000_prog 7
    echo %PDF >class/roe_102_9001_report.pdf
    echo 'print(7)' >class/roe_102_9002_main.py
    hand_in team_3_101_9003_prog 6
    echo '<p>hi</p>' >class/team_4_104_text.html
    printf '%s\n' 'Student,ID,Lab (5)' 'Points Possible,,10' Doe,3, Kim,101, Roe,102, Poe,104, >book.csv
    run -0 pegmark grade class --gradebook book.csv
    same "$(column 'Lab (5)')" "10|9|0|10|0"
    has "Counted as one day late, since it is not known how late: doe (3)"
    has "Canvas may deduct"
    has "feedback.zip has nothing for team_4 (104)"
    zipped "doe_3_9000_feedback.txt|roe_102_9002_feedback.txt|team_3_101_9003_feedback.txt"
    unzip -p results/feedback.zip 'team*' | cmp - results/feedback/101.txt
    run -1 grep -e HIDDEN-INPUT -e doe results/feedback/101.txt

    printf 'student,item,value\n3,late,0\n' >m.csv
    run -0 pegmark grade class --marks m.csv
    lacks "Counted as one day"
    scores "3=10 101=0 102=10 104=0"
}

@test "Canvas: a name that fits two students of the gradebook fills neither row" {
    hand_in cs_101_4567_9001_prog 7
    printf '%s\n' 'Student,ID,Lab (5)' 'Points Possible,,10' A,101, B,4567, >book.csv
    run -0 pegmark grade class --gradebook book.csv
    has "fits another student too"
    cmp book.csv results/gradebook.csv
}

@test "Canvas: the gradebook decides an id that a name leaves open, and later runs keep to that" {
    hand_in team_3_101_9001_prog 7
    printf '%s\n' 'Student,ID,Lab (5)' 'Points Possible,,10' A,101, >book.csv
    run -0 pegmark grade class --out unaided
    has "could also be 101, which --gradebook would decide"
    run -0 pegmark grade class --gradebook book.csv
    lacks "could also be"
    pegmark grade class
    scores "101=10"

    printf 'student,item,value\n3,late,1\n' >m.csv
    pegmark grade class --out unaided --marks m.csv
    pegmark grade class --out unaided --gradebook book.csv
    scores "101=9" unaided
    same "$(ls unaided/feedback)" 101.txt
}

@test "--zero-missing gives 0 to the empty rows of those who handed in nothing" {
    hand_in ann_101_9001_prog 7
    printf '%s\n' 'Student,ID,Lab (5)' 'Points Possible,,10' Ann,101, B,102, C,103,EX D,104,8 >book.csv
    run -0 pegmark grade class --gradebook book.csv --zero-missing
    has "Given 0: B (line 4), who handed in nothing"
    same "$(column 'Lab (5)')" "10|10|0|EX|8"
    hand_in b_102_9002_prog 7
    hand_in by-mail 7
    echo E,105, >>book.csv
    run -0 pegmark grade class --gradebook book.csv --zero-missing
    has "E (line 7), since a submission that fits no row may be theirs"
}

@test "--zero-missing gives no 0 to who may be in a Canvas group" {
    hand_in oneilzoë_101_9001_prog 7
    printf '%s\n' 'LastName,FirstName,ID,Lab (5)' 'Points Possible,,,10' "O'Neil,Zoë,101," Doe,Bo,102, Roe,Cy,103, >book.csv
    run -0 pegmark grade class --gradebook book.csv --zero-missing
    same "$(column 'Lab (5)')" "10|10|0|0"
    hand_in otherclass_900_9003_prog 7
    run -0 pegmark grade class --gradebook book.csv --zero-missing
    same "$(column 'Lab (5)')" "10|10||"
    rm class/otherclass*
    hand_in redteam_102_9002_prog 7
    run -0 pegmark grade class --gradebook book.csv --zero-missing --replace
    same "$(column 'Lab (5)')" "10|10|10|"
    has "Cy Roe (line 5), who may be in a group such as redteam"
}

@test "Gradescope: a group is marked once, and the feedback gives the times by the course's clock" {
    echo 'manual: [{name: style, points: 5}]' >>cases.yaml
    sed -i 's|per_day: 1|&, zone: Europe/Berlin, grace: 10min|' cases.yaml
    hand_in submission_1/prog 7
    hand_in submission_2/prog 7
    index() {
        echo "submission_1: {':created_at': '2026-03-02 08:30:00 Z', ':submitters': [$1]}
submission_2: {':created_at': '2026-03-02 08:05:00 Z', ':submitters': [{':sid': '20'}]}" >class/submission_metadata.yml
    }
    index "{':sid': '11'}, {':sid': '12'}"
    pegmark grade class
    same "$(cut -d, -f1 results/marks.csv | xargs)" "student 11 20"
    printf 'student,item,value\n12,style,4\n12,adjustment,1\n' >m.csv
    pegmark grade class --marks m.csv
    scores "11=13 12=14 20=10"
    grep -qF "(due 2026-03-02 09:00:59 +01:00, handed in 2026-03-02 09:30:00 +01:00)" results/feedback/11.txt

    index "{':sid': '11'}, {':sid': '12'}, {':sid': '13'}"
    pegmark grade class
    sed -i 's/^11,style,4,/11,style,5,/' results/marks.csv
    pegmark grade class
    scores "11=14 12=15 13=14 20=10"
}

@test "Moodle: a team's score goes to its members, in any language" {
    hand_in "Team A_3_assignsubmission_file/prog" 7
    hand_in "Team B_1_assignsubmission_file/prog" 6
    hand_in "Default group_assignsubmission_file/prog" 7
    rows=('P 1,Ann A,Done,Team A,,10.00' 'P 2,Bo B,Done,Team A,,10.00' 'P 3,Cy C,Done,Team B,,10.00'
        'P 4,Di D,Done,Default group,,10.00' 'P 5,Ed E,None,Team C,,10.00')
    for head in 'Identifier,Full name,Status,Group,Grade,Maximum grade' 'ID,Name,Status,Gruppe,Grade,Bestwertung'; do
        printf '%s\n' "$head" "${rows[@]}" >book.csv
        pegmark grade class --gradebook book.csv
        same "$(column Grade)" "10|10|0|10|"
    done
    run -0 pegmark grade class --gradebook book.csv
    has "tick \"Allow updating records"
    zipped "Default group_assignsubmission_file/feedback.txt|Team A_3_assignsubmission_file/feedback.txt|Team B_1_assignsubmission_file/feedback.txt"

    cut -d, -f1-3,5- book.csv >groupless.csv
    run -0 pegmark grade class --gradebook groupless.csv
    has "bears another name"
    cmp groupless.csv results/gradebook.csv
}

@test "Moodle: the worksheet tells lateness once and for all, and takes the feedback as a comment" {
    hand_in "Ann O Neil_1_assignsubmission_file/prog" 7
    hand_in "Bo B_2_assignsubmission_file_prog" "'<b>'"
    hand_in "Cy C_3_assignsubmission_file/prog" 7
    run -0 pegmark grade class
    has "only in its worksheet"
    printf '%s\n' 'Identifier,Full name,Status,Grade,Maximum grade,Feedback comments' \
        'Participant 1,Ann O_Neil,Submitted for grading - 2 days 3 hours late - Graded,,10.00,See me' \
        'Participant 2,Bo B,"Submitted - Extension granted until: Monday, 9 March 2026, 9:00 AM"' \
        'Participant 3,Cy C,Abgegeben - 4 Tage zu spät,,10.00,' \
        'Participant 4,Di D,No submission,,10.00,Untouched' >book.csv
    run -0 pegmark grade class --gradebook book.csv
    has "not known how late: Cy C"
    same "$(column Grade)" "7|0|9|"
    zipped "Ann O Neil_1_assignsubmission_file/feedback.txt|Bo B_2_assignsubmission_file/feedback.txt|Cy C_3_assignsubmission_file/feedback.txt"
    run -0 column "Feedback comments"
    [[ $output == "See me<pre>"*"3 days late"*"&#60;b&#62;"*"|Untouched" ]]
    lacks HIDDEN-INPUT
    cp results/gradebook.csv again.csv
    pegmark grade class --gradebook again.csv
    cmp again.csv results/gradebook.csv
    run -0 pegmark grade class
    scores "1=7 2=0 3=9"
    lacks "No worksheet"

    hand_in "Bo B_2_assignsubmission_file_prog" 7
    hand_in "Di D_4_assignsubmission_file/prog" 7
    for _ in 1 2; do
        run -0 pegmark grade class
        [[ $output == *"No worksheet"*"Bo B"*"Di D"* ]]
    done
    run -0 pegmark grade class --gradebook book.csv
    [[ $output == *"No worksheet"*"Di D"* ]]

    hand_in "José N_5_assignsubmission_file/prog" 7
    printf 'Participant 5,Jos\xe9 N,Submitted for grading,,10.00,\n' >>book.csv
    run -0 pegmark grade class --gradebook book.csv
    has "CSV UTF-8"
}

@test "Moodle: a late day ends by the clock, which the status alone does not tell" {
    sed -i 's/^late:.*/late: {due: 2026-10-31 23:59, zone: America\/Chicago, per_day: 1}/' cases.yaml
    echo 'Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)' >book.csv
    row() {
        hand_in "S_$1_assignsubmission_file/prog" 7
        echo "Participant $1,S,\"Submitted for grading - $2\",,10.00,\"$3\"" >>book.csv
    }
    # The first day has 25 hours.
    row 1 "1 day late" "Sunday, 1 November 2026, 11:30 PM"
    row 2 "1 day 1 hour late" "Sunday, November 1, 2026, 11:59 PM"
    row 3 "1 day 1 hour late" "Monday, 2 November 2026, 12:30 AM"
    row 4 "1 day late - Extension granted until: Tuesday, 3 November 2026, 9:00 AM" "Wednesday, 4 November 2026, 9:20 AM"
    # In a time zone that is not the course's.
    row 5 "23 hours 5 mins late" "Monday, 2 November 2026, 5:04 AM"
    run -0 pegmark grade class --gradebook book.csv
    scores "1=9 2=9 3=8 4=8 5=9"
}

@test "Moodle: a worksheet with a scale is refused" {
    hand_in "Ann_1_assignsubmission_file/prog" 7
    printf 'Identifier,Full name,Grade,Scale\nParticipant 1,Ann,,"Fail\nPass"\n' >book.csv
    run -2 pegmark grade class --gradebook book.csv
    has "graded on a scale"
}

@test "Blackboard: the note names the files, the time tells lateness, and feedback is a comment" {
    note() {
        printf 'Name: %s (%s)\r\nComments:\r\n\tOriginal filename: x\r\n\tFilename: 5c1f\r\nFiles:\r\n\tOriginal filename: %s\r\n\tFilename: %s\r\n\r\n' \
            "$1" "$2" "$4" "$5" >"class/HW_$2_attempt_$3.txt"
    }
    hand_in HW_adoe_attempt_2026-03-02-09-00-59_prog 6
    hand_in 5c1f 7
    note "Ann Doe" adoe 2026-03-02-09-00-59 prog HW_adoe_attempt_2026-03-02-09-00-59_prog
    note "Bo Roe" broe 2026-03-02-09-01-00 "mon é" 5c1f
    title='Lab [Total Pts: 10 Score] |664617'
    printf '%s\n' "Last Name,First Name,Username,Total [Total Pts: up to 10 Score] |1,$title,Feedback to Learner,Feedback Format" \
        'Doe,Ann,adoe,,Needs Grading,,SMART_TEXT' 'Roe,Bo,broe,,5,,SMART_TEXT' >book.csv
    run -0 pegmark grade class --gradebook book.csv
    has "A different grade: Bo Roe (line 3), 5 → 9"
    same "$(column "$title")" "0|9"
    same "$(column "Feedback Format")" "HTML|HTML"
    same "$(jq -c '[.students[].submission]' results/results.json)" '["prog","mon é"]'
    [[ ! -e results/feedback.zip ]]

    sed -i 's/10 Score] |66/10 Percentage] |66/' book.csv
    run -2 pegmark grade class --gradebook book.csv
    rm class/5c1f
    run -3 pegmark grade class
    has "lists it, but does not hold it"
}

@test "Brightspace: attempts add up, and students are found by name unless two share it" {
    mkdir -p "class/1001-5 - Ann Doe - Ray - Mar 2, 2026 "{"1230 AM","120 AM"}
    echo 'import part; print(6)' >"class/1001-5 - Ann Doe - Ray - Mar 2, 2026 1230 AM/main.py"
    echo 'N = 7' >"class/1001-5 - Ann Doe - Ray - Mar 2, 2026 1230 AM/part.py"
    echo 'import part; print(part.N)' >"class/1001-5 - Ann Doe - Ray - Mar 2, 2026 120 AM/main.py"
    hand_in "1002-5 - Bo Roe - Mar 3, 2026 4_17 PM - prog" 7
    hand_in "1003-5 - Li Wei - Mar 1, 2026 4:17 PM/prog" 7
    echo '<html>' >class/index.html
    title='Lab Points Grade <Numeric MaxPoints:10 Weight:5>'
    printf '%s\n' "OrgDefinedId,Last Name,First Name,$title,End-of-Line Indicator" \
        '#1002,Doe - Ray,Ann,,#' '#1001,Roe,Bo,,#' '#3,Wei,Li,,#' '#4,Wei,Li,,#' '#1003,Other,Al,,#' >book.csv
    run -0 pegmark grade class --gradebook book.csv
    has "Li Wei (line 4), another row fits"
    same "$(column "$title")" "10|8|||"
    grep -q "part.py is from the earlier attempt" results/feedback/1001.txt
    zipped "1001-5 - Ann Doe - Ray - Mar 2, 2026 120 AM/feedback.txt|1002-5 - Bo Roe - Mar 3, 2026 4_17 PM/feedback.txt|1003-5 - Li Wei - Mar 1, 2026 4:17 PM/feedback.txt"

    cut -d, -f1,4- book.csv >nameless.csv
    run -2 pegmark grade class --gradebook nameless.csv
    has "with first and last names"
    hand_in "1003-5 - Li Wei - 2 mars 2026 16h17/prog" 6
    run -2 pegmark grade class
    has "whose times pegmark cannot read"
}

@test "Gradescope: an export's times count across time zones" {
    sed -i 's/09:00,/09:00 -05:00,/' cases.yaml
    hand_in submission_1/prog 7
    hand_in submission_2/prog 7
    printf 'submission_%s:\n  :submitters:\n  - :sid: %s\n  :created_at: 2026-03-02 %s.000000000 -08:00\n' \
        1 a 06:00:30 2 b 06:01:00 >class/submission_metadata.yml
    pegmark grade class
    scores "a=10 b=9"
}
