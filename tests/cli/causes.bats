#!/usr/bin/env bats
# A verdict and its explanation say what really happened: the first cause, as data.
# shellcheck disable=SC2016 # The samples' own $ stays as it is.

load helpers

# cause SUBMISSION EXPECTED: the first case's verdict, and its cause's kind, subject and place.
cause() {
    run --separate-stderr pegmark check --format json "$1"
    json '.cases[0] | [.verdict, .cause.kind, .cause.subject, .cause.place | values] | join(" ")' "$2"
}

python() {
    printf '%s\n' "$@" >main.py
}

@test "a Python program that runs out of time is told the head of its loop" {
    echo 'cases: [{name: a, expect: ok, limits: {time: 300ms}}]' >cases.yaml
    python 'def step(n):' '    for _ in range(3): n += 1' '    return n' 'for _ in range(5000): pass' 'n = 0' \
        'while n != 10:' '    try: n = step(n)' '    except: pass'
    cause main.py "timeout too-slow 0.3 s main.py:6"
    echo 'cases: [{name: a, call: "f(3)", returns: "0", limits: {time: 300ms}}]' >cases.yaml
    python 'def f(n):' '    while n:' '        n -= 2' '    return n'
    cause main.py "timeout too-slow 0.3 s main.py:2"
}

@test "an uncaught exception is a crash, named and located, unless its exit code is expected" {
    one_case
    python 'import json' 'print("ok")' 'def read(): json.loads("")' 'read()'
    cause main.py "crash exception json.decoder.JSONDecodeError main.py:3"
    python 'print("ok")' 'try: 1 / 0' 'except Exception: raise ValueError("two\nlines")'
    cause main.py "crash exception ValueError main.py:3"
    python 'print("ok")' 'raise ExceptionGroup("both", [KeyError()])'
    cause main.py "crash exception ExceptionGroup main.py:2"
    echo 'public class Sum { public static void main(String[] a) { System.out.println("ok");
        new java.util.ArrayList<String>().get(0); } }' >Sum.java
    cause Sum.java "crash exception java.lang.IndexOutOfBoundsException Sum.java:2"
    sed -i 's/new java.*get(0)/String word = null; word.trim()/' Sum.java
    run -1 pegmark check Sum.java
    has '"word" is null'
    one_case 'exit_code: 1'
    cause main.py pass
    python '1 / 0'
    cause main.py "wrong-output exception ZeroDivisionError main.py:1"
}

@test "a plain exit code stays ungraded, even after the traceback of what was caught" {
    one_case
    python 'print("ok")' 'exit("Error: no such file")'
    cause main.py pass
    python 'import traceback' 'print("ok")' 'try: 1 / 0' 'except Exception: traceback.print_exc(); exit(1)'
    cause main.py pass
    python 'import logging' 'print("ok")' '1 / 0'
    cause main.py "crash exception ZeroDivisionError main.py:3"
    one_case 'expect_stderr: "WARNING:root:low"'
    python 'import logging' 'print("ok")' 'logging.warning("low")'
    cause main.py pass
}

@test "a syntax error outranks the output that it cost" {
    one_case
    mkdir sample
    echo 'import tools' >sample/main.py
    printf '\ndef broken(:\n' >sample/tools.py
    cause sample "crash syntax-error SyntaxError tools.py:2"
    run -1 pegmark check sample
    lacks missing
}

@test "typed input parts a prompt from the answer after it" {
    for rules in '{}' '{prompts: ignore}'; do
        echo "compare: $rules
cases: [{name: a, input: 4, expect_contains: [even, 8]}, {name: b, input: 4, expect_contains: -8}]" >cases.yaml
        python 'input("Type a number")' 'print("even", 8)'
        cause main.py pass
        python 'print("even")' 'print(2 * int(input("Number -")))'
        cause main.py pass
        json '.cases[1].verdict' wrong-output
        python 'input("Number: ")' 'print("uneven", 8)'
        cause main.py "wrong-output text-not-found even"
    done
}

@test "typed input is not taken for what the program printed" {
    printf 'compare: {prompts: ignore}\ncases: [{name: a, input: 4, expect: "n: «4»", expect_contains: 4}]' >cases.yaml
    python 'input("n: ")'
    cause main.py "wrong-output text-not-found 4"
}

@test "with free prompts, a failure shows the program's own" {
    printf 'compare: {prompts: ignore}\ncases: [{name: a, input: 4, expect: "Side: «4»\\n16"}]' >cases.yaml
    python 'print(2 * int(input("How long? ")))'
    run -1 pegmark check main.py
    has "How long? «4»"
    has "«» holds what was typed"
    lacks Side
    python 'input("How long? ")' '1 / 0'
    run -1 pegmark check main.py
    has "How long? ‹4›"
}

@test "a wrong output outranks a leak" {
    one_case 'memory_check: true'
    printf '#include <stdio.h>\n#include <stdlib.h>\nint main(void) { puts("no"); return !malloc(9); }' >main.c
    cause main.c "wrong-output wrong-line ok"
    lacks Sanitizer
}

@test "failures are folded and grouped by their causes" {
    mkdir class
    printf '%s\n' 'import lab' 'def test_one(): assert lab.f(1) == 1' 'def test_two(): assert lab.f(2) == 2' >test_lab.py
    printf 'required_files: [lab.py]\nbuild: {files: [test_lab.py]}
cases: [{name: one, test: test_one}, {name: two, test: test_two}]' >cases.yaml
    mkdir class/{ann,bo,cy}
    echo 'def f(x): return 0' >class/ann/lab.py
    echo 'def f(x): return x / 0' >class/bo/lab.py
    printf '\n\ndef f(x): return x // 0\n' >class/cy/lab.py
    run -0 pegmark grade class
    has "2 students: The test test_one was stopped by the exception ZeroDivisionError."
    lacks "3 students:"
    run cat results/feedback/{ann,cy}.txt
    has "The test test_two failed at test_lab.py:3."
    has "ZeroDivisionError at lab.py:3"
    lacks "in the same way"
}

@test "a case that a checker rejects shows the output, and is like another only for the same reason" {
    script judge 'exit 43'
    script sample 'exec rev'
    printf 'checker: judge\ncases: [{name: a, input: abc}, {name: b, input: xyz}]' >cases.yaml
    run -1 pegmark check sample
    has "Output │ cba"
    has "Output │ zyx"
}

@test "a loop is blamed on the end of the input only if it reads there" {
    printf 1 >one.txt
    echo 'cases: [{name: a, input_file: one.txt, expect: 1, limits: {output: 20KB, time: 300ms}}]' >cases.yaml
    printf '#include <stdio.h>\nint main(void) { int n; scanf("%%d", &n); for (;;) printf("%%d\\n", n++); }' >main.c
    cause main.c "output-limit printing-loop"
    printf '#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != 10;) putchar(c); }' >main.c
    cause main.c "output-limit reading-loop"
    json .cases[0].difference.actual '1\xff⟨×10000+⟩'
}

@test "a file of pegmark's own that does not build is never the student's fault" {
    one_case 'memory_check: true'
    echo 'build: {flags: [-Dwipe=1]}' >>cases.yaml
    printf '#include <stdio.h>\nint main(void) { puts("ok"); }' >main.c
    check_json 3 main.c
    json .score null
    has "pegmark's own pegmark_start.c does not build"
}

dialogue() {
    script host "$1"
    echo "cases: [{name: a, input: s3cret, interactor: host, limits: {time: 200ms${2:+, $2}}}]" >cases.yaml
}

@test "the time that an interactor works is not held against the program" {
    dialogue 'read -r ready; python3 -c "import time
while time.process_time() < 2: pass"; echo 3; read -r reply; exit 42'
    script sample 'echo ready; read -r number; echo 6'
    cause sample pass
}

@test "an endless dialogue is the program's fault, and the case's output limit reaches the interactor" {
    dialogue 'while read -r guess; do printf "%100000s\n" miss; done; exit 43' 'time: 5s'
    sed -i 's/time: 200ms, //' cases.yaml
    python 'while True: input("1\n")'
    cause main.py "output-limit endless-dialogue"
    dialogue 'head -c 9000000 /dev/zero; exit 42' 'output: 10MB'
    script sample 'exec cat >/dev/null'
    cause sample pass
}

@test "a dialogue shows its start and its end, whole lines only, and its input to staff alone" {
    dialogue 'for n in $(seq 30); do printf "ask$n"; sleep 0.01; echo; read -r reply; done; exit 43'
    script sample 'while read -r question; do echo "$question!"; done'
    run -1 pegmark check sample
    has "1 │ ‹ask1›"
    has "⋮"
    has "60 │ ask30!"
    lacks "‹›"
    lacks s3cret
    check_json 1 sample
    lacks s3cret
    run -1 pegmark check sample --reveal
    has s3cret
}

@test "a program that must flush in a dialogue is told so" {
    dialogue 'read -r word; exit 42'
    echo '#include <iostream>
int main() { std::ios::sync_with_stdio(false); std::cin.tie(nullptr); int n; std::cout << "1\n"; std::cin >> n; }' >main.cpp
    cause main.cpp "timeout both-waiting"
    has "Flush what you print before you read"
}
