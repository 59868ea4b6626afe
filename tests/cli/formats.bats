#!/usr/bin/env bats
# Every output format, read back by a parser that is not pegmark's.

load helpers

# A suite and a program that put markup, protocol lines and broken bytes wherever they can.
hostile() {
    cat >cases.yaml <<'YAML'
name: "<Suite> & \"co\""
cases:
  - {name: 'a # TODO \ <b> & "c"', input: "]]> <!--", expect: right, points: 0.1, hint: "</failure>"}
  - {name: quiet, args: [quiet], expect: right, points: 0.2}
  - {name: unseen, expect: right, hidden: true}
YAML
    cat >program <<'SH'
#!/bin/sh
[ "$1" = quiet ] && echo right && exit
noise() {
    printf '</failure>]]>&"\\ \000\033[2J\377\357\277\276\r\n'
    printf '  ...\nok 9 - forged\nBail out!\n1..0\nScore: 9/9\n'
}
noise
noise >&2
SH
    chmod +x program
    FIRST_LINE='</failure>]]>&"\ \0\x1b[2J\xff\ufffe'
}

xpath() {
    same "$(printed | xmllint --xpath "string($1)" -)" "$2"
}

@test "text keeps a program's output behind a bar, and its escapes off the terminal" {
    hostile
    run -1 --separate-stderr pegmark check program
    has "│ Score: 9/9"
    has "$FIRST_LINE"
    lacks $'\e'
    same "$(printed | grep '^ *Score')" "Score: 0.2/1.3"
}

@test "jq reads JSON with hostile output, exact points and a bare hidden case" {
    hostile
    run -1 --separate-stderr pegmark check program --format json
    json '[.format, .score, .max_score]' '[1,0.2,1.3]'
    json '.cases[0].name' 'a # TODO \ <b> & "c"'
    json '.cases[0].difference.actual | rtrimstr("\\r")' "$FIRST_LINE"
    json '.cases[2]' \
        '{"name":"unseen","hidden":true,"verdict":"wrong-output","score":0,"max_score":1}'
}

@test "jq reads Gradescope's results with hostile output, all marked as plain text" {
    hostile
    run -1 --separate-stderr pegmark check program --format gradescope
    json '.score' 0.2
    json '[.tests[] | [.number, .status, .score, .max_score]]' \
        '[["1","failed",0,0.1],["2","passed",0.2,0.2],["3","failed",0,1]]'
    json '[., .tests[] | .output_format] | unique' '["text"]'
    json '.tests[0].output | contains("</failure>]]>&")' true
}

@test "xmllint reads JUnit XML with hostile output" {
    hostile
    run -1 --separate-stderr pegmark check program --format junit
    printed | xmllint --noout -
    xpath '/testsuites/testsuite/@name' '<Suite> & "co"'
    xpath 'concat(count(//testcase), //testsuite/@tests, count(//failure), //testsuite/@failures)' 3322
    xpath '//testcase[1]/@name' 'a # TODO \ <b> & "c"'
    xpath '//testsuite/properties/property[@name="score"]/@value' 0.2
    xpath 'contains(//testcase[1]/failure, "</failure>]]>&")' true
}

@test "prove reads TAP with hostile output, and takes no name for a directive" {
    hostile
    run -1 --separate-stderr pegmark check program --format tap
    printed >result.tap
    run -1 prove --exec cat result.tap
    has "Tests: 3 Failed: 2"
    has "Failed tests:  1, 3"
    lacks "Parse errors"
}

@test "prove passes the TAP of a right program" {
    hostile
    pegmark check program --case quiet --format tap >result.tap
    prove --exec cat result.tap
}

# Hidden cases that fail in each way, with a marker in each part of them and of their runs.
secrets() {
    MARKERS=(mark-input mark-args mark-file mark-expected mark-stderr mark-hint mark-description
        mark-written mark-team mark-judge "code 173")
    echo mark-file >data.txt
    echo right >written.txt
    cat >cases.yaml <<'YAML'
cases:
  - {name: open, input: plain, expect: other}
  - name: one
    hidden: true
    description: mark-description
    hint: mark-hint
    input: mark-input
    args: [mark-args]
    files: [data.txt]
    expect: mark-expected
  - {name: two, hidden: true, args: [exit], expect: "", exit_code: 0}
  - {name: three, hidden: true, args: [write], output_files: {out.txt: written.txt}}
  - {name: four, hidden: true, checker: checker}
YAML
    cat >checker <<'SH'
#!/bin/sh
echo mark-team >"$3/teammessage.txt"
echo mark-judge >"$3/judgemessage.txt"
exit 43
SH
    mkdir class
    cat >class/student-a <<'SH'
#!/bin/sh
case $1 in
exit) exit 173 ;;
write) echo mark-written >out.txt ;;
mark-*) cat - data.txt && echo "$1" && echo mark-stderr >&2 ;;
esac
SH
    chmod +x checker class/student-a
}

lacks_markers() {
    for marker in "${MARKERS[@]}"; do
        lacks "$marker"
    done
}

@test "nothing of a hidden case reaches any format, though --reveal shows it all" {
    secrets
    for format in text json gradescope junit tap; do
        run -1 pegmark check class/student-a --format "$format"
        has four
        lacks_markers
        run -1 pegmark check class/student-a --format "$format" --reveal
        has mark-expected
    done
    run -1 pegmark check class/student-a --reveal
    for marker in "${MARKERS[@]}"; do
        has "$marker"
    done
}

@test "nothing of a hidden case reaches a feedback file, and notes for staff never do" {
    secrets
    pegmark grade class
    grep -q mark-judge results/results.json
    run -0 cat results/feedback/student-a.txt
    has four
    lacks_markers

    pegmark grade class --reveal
    run -0 cat results/feedback/student-a.txt
    has mark-expected
    lacks mark-judge
}
