#!/usr/bin/env bats
# init, add and record.
# shellcheck disable=SC2016 # The scripts are written out, not run here.

load helpers
load authoring

@test "from a solution file to a graded class takes three commands" {
    mkdir class
    printf '#include <stdio.h>\nint main(void) { int a, b; scanf("%%d %%d", &a, &b); printf("%%d\\n", a + b); }\n' >sum.c
    script class/student-a 'read -r a b; echo $((a + b))'
    script class/student-b 'read -r a b; echo $((a * b))'
    run -0 pegmark init sum.c
    run -0 pegmark add small --input '2 3' --points 2.5
    has "│ 5"
    has "Total: 2.5 points in 1 case"
    run -0 pegmark grade class
    same "$(jq -c '[.students[].score]' results/results.json)" '[2.5,0]'
}

@test "init names the reference from the suite's folder, and overwrites nothing" {
    script 'my #1.sh' 'cat'
    run -0 pegmark init 'my #1.sh' --suite suite/cases.yaml
    grep -Fx "reference: '../my #1.sh'" suite/cases.yaml
    cp suite/cases.yaml first
    run -2 pegmark init 'my #1.sh' --suite suite/cases.yaml
    cmp first suite/cases.yaml
    run -2 pegmark init missing.c
    [[ ! -e cases.yaml ]]
}

@test "init says when the reference does not build" {
    printf 'class Broken { Missing%d field; }\n' {1..60} >Broken.java
    run -0 pegmark init Broken.java --format json
    json '[.findings[].kind]' '["reference-not-built"]'
    json '.findings[0].message | length < 1200 and contains("add --tests")' true
}

@test "a hidden case reaches neither the public file nor a student" {
    suite 'cat' 'cases: [{name: open, input: a, expect: a}] # kept'
    run -0 pegmark add secret --input MARKER --hidden --points 3 --format json
    json '[.max_score, .hidden_score, .cases[0].output, .findings]' '[4,3,"MARKER\n",[]]'
    same "$(grep -rl MARKER . | sort | xargs)" "./hidden.yaml ./hidden/secret.txt"
    grep -q '# kept' cases.yaml
    script wrong 'echo a'
    run -1 pegmark check wrong
    lacks MARKER
}

@test "add takes arguments, data files, written files and any bytes" {
    mkdir suite
    printf 'outside\n' >far.txt
    printf '\xef\xbb\xbf\0\xff{{' >input
    cd suite
    printf 'inside\n' >near.txt
    suite 'cat; echo "$1|$2"; cat near.txt data.txt >copy.txt' 'compare: {patterns: true}'
    run -0 pegmark add all --input-file ../input --arg '-x' --arg 'a, #b' --file near.txt \
        --file data.txt=../far.txt --output-file copy.txt
    same "$(cat expected/all-copy-txt.txt)" $'inside\noutside'
    cmp ../input expected/all.in
    rm ../far.txt ../input
    run -0 pegmark check reference
    script forgetful 'cat; echo "$1|$2"'
    run -1 pegmark check forgetful
}

@test "add warns of a reference that depends on the clock" {
    suite 'date +%s'
    run -0 pegmark add clock --input '' --format json
    json '[.findings[].kind]' '["unsteady"]'
}

@test "an add that fails leaves every file as it was" {
    suite 'read -r word; echo last words >&2; [ "$word" != crash ] || kill -SEGV $$; echo "$word"' \
        'cases: [{name: taken, expect: a}]'
    before=$(snapshot)
    run -2 pegmark add new --input crash --hidden
    has "crashes"
    has "last words"
    run -2 pegmark add taken --input a
    run -2 pegmark add new --input a --points 2,5
    run -2 pegmark add new --input a --output-file never.txt
    has "does not write never.txt"
    run -2 pegmark add new --input a --file ../up=reference
    run -2 pegmark add new --arg $'\xff'
    run -2 pegmark add $'two\nlines' --input a
    same "$(snapshot)" "$before"
}

@test "an uncaught exception is a crash, unless the case grades the exit code" {
    echo 'print("Name?"); print(open(input()).read())' >reference.py
    echo 'reference: reference.py
cases: [{name: old, input: gone.txt, expect: right}]' >cases.yaml
    before=$(snapshot)
    run -2 pegmark add new --input gone.txt
    has "uncaught exception"
    has 'File "reference.py", line 1'
    run -2 pegmark record
    same "$(snapshot)" "$before"
    sed -i 's/expect:/exit_code: 1, &/' cases.yaml
    run -0 pegmark record
    same "$(cat expected/old.txt)" "Name?"
}

@test "adds at the same time all land" {
    suite 'cat'
    pegmark add a --input a --hidden >a.log &
    first=$!
    pegmark add b --input b --hidden >b.log &
    wait "$first"
    wait $!
    run -0 pegmark check reference --format json
    json '[.cases[].name] | sort' '["a","b"]'
}

@test "add --from imports in natural order, and hides what is under secret/" {
    mkdir -p data/sample data/secret/group
    for name in sample/10 sample/2 secret/group/big; do
        echo "$name" | tee "data/$name.in" >"data/$name.ans"
    done
    mv data/sample/2.ans data/sample/2.out
    echo clutter >data/sample/._2.in
    echo 'name: No reference' >cases.yaml
    run -0 pegmark add --from data --points 2 --format json
    json '[.cases[] | [.name, .hidden]]' '[["2",false],["10",false],["big",true]]'
    run ! grep -r secret cases.yaml expected
    rm -r data
    script echo 'cat'
    run -0 pegmark check echo --format json
    json .score 6
}

@test "add --from tells equal names apart, and records an answer that is missing" {
    suite 'tr a-z A-Z'
    mkdir -p data/sample data/secret
    echo a >data/sample/1.in
    echo A >data/sample/1.ans
    echo b >data/secret/1.in
    run -0 pegmark add --from data --format json
    json '[.cases[].name]' '["sample-1","secret-1"]'
    same "$(cat hidden/secret-1.txt)" B
    before=$(snapshot)
    run -2 pegmark add --from data
    same "$(snapshot)" "$before"
}

@test "record writes what is missing, renews what fails and leaves what passes" {
    suite 'cat; echo note >&2' 'cases:
  - {name: missing, input: a, expect_file: out/a.txt}
  - {name: outdated, input: b, expect_file: b.txt}
  - {name: passing, input: c, expect_file: c.txt}
  - name: bare # kept
    input: d
  - name: inline
    input: e
    expect: e
    expect_stderr: |
      old
  - {name: marked, hidden: true, input: f}'
    echo old >b.txt
    printf 'c  \r\n' >c.txt
    run -0 pegmark record outdated
    has "renewed b.txt"
    has "old"
    [[ ! -e out ]]
    run -0 pegmark record --format json
    json '[.changes[].place]' \
        '["out/a.txt","bare.txt","inline.stderr.txt","hidden/marked.txt"]'
    same "$(cat c.txt)" $'c  \r'
    grep -q 'bare # kept' cases.yaml
    run -0 pegmark check reference
    run -0 pegmark record
    has "Nothing was changed"
    run -2 pegmark record nameless
}

@test "record leaves patterns to their author" {
    suite 'echo "took 5 ms"' 'cases: [{name: a, expect_file: a.txt, compare: {patterns: true}}]'
    echo 'needed {{\d+}} ms' >a.txt
    run -1 pegmark record --format json
    json '[.findings[].kind, .changes]' '["not-recorded",[]]'
    same "$(cat a.txt)" 'needed {{\d+}} ms'
}

@test "record does not break a case that shares the file" {
    suite 'cat' 'cases: [{name: a, input: a, expect_file: t}, {name: b, input: b, expect_file: ./t}]'
    echo b >t
    run -2 pegmark record a
    has "file of its own"
    same "$(cat t)" b
}

@test "record does not write over a file that programs get" {
    mkdir data
    echo kept >data/t
    for use in 'input_file: ./data/t' 'files: [data]' 'build: {files: [data/t]}'; do
        suite 'echo new' "cases: [{name: a, expect_file: data/t}, {name: b, $use, expect: new}]"
        run -1 pegmark record --format json
        json '[.findings[].kind, .changes]' '["not-recorded",[]]'
        same "$(cat data/t)" kept
    done
}

@test "add and record store the checker's answer, if it accepts the reference" {
    # Any text is right that is as long as the answer and has no x.
    script judge 'text=$(cat); answer=$(cat "$2")
case $text in *x*) echo "an x" >"$3/teammessage.txt"; exit 43;; esac
[ ${#text} = ${#answer} ] && exit 42; exit 43'
    suite 'cat' 'checker: judge'
    run -0 pegmark add three --input abc
    same "$(cat expected/three.txt)" abc
    run -2 pegmark add rejected --input x
    has "an x"

    echo def >expected/three.txt
    run -0 pegmark record
    same "$(cat expected/three.txt)" def
    echo longer >expected/three.txt
    run -0 pegmark record
    same "$(cat expected/three.txt)" abc

    # Some checkers refuse to work with an answer that the output beats.
    script judge '[ "$(cat)" = "$(cat "$2")" ] && exit 42; exit 1'
    echo stale >expected/three.txt
    run -0 pegmark record
    same "$(cat expected/three.txt)" abc

    script faulty 'echo "cannot cope" >&2'
    run -3 pegmark add broken --input abcd --checker faulty
    has "cannot cope"
    [[ ! -e expected/broken.txt ]]
}

@test "an expected file whose lines end with CR alone is refused, but such output can be recorded" {
    suite 'printf "1%%\r2%%\r"' 'cases: [{name: a, expect_file: a.txt}]'
    ./reference >a.txt
    run -2 pegmark check reference
    has "a.txt:1:1: the lines of this file end with CR alone"
    rm a.txt
    pegmark record
    pegmark check reference
}
