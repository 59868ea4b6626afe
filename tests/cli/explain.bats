#!/usr/bin/env bats
# Why a case failed: the replay on a terminal, and the causes that lie in how the run went.

load helpers

# doubler MISTAKE [CONDITION]: a doubling machine that makes its mistake after reading a number.
doubler() {
    local goes_on=${2:-'scanf("%d", &number) == 1 && number'}
    cat >main.c <<END
#include <poll.h>
#include <stdio.h>
#include <unistd.h>
int main(void)
{
    for (int number = 0; printf("Number: "), $goes_on;) {
        $1;
        printf("%d\n", 2 * number);
    }
    puts("Bye");
}
END
    cat >cases.yaml <<'END'
limits: {time: 200ms}
cases:
  - name: doubling
    input: 1 2 3 0
    expect: "Number: 2\nNumber: 4\nNumber: 6\nNumber: Bye"
    hint: Twice, not thrice.
END
}

@test "the wrong line is tied to the word typed before it, though the prompt was not flushed" {
    doubler 'number += number == 2'
    for lacking in nothing namespaces; do
        run -1 --separate-stderr "$PROGRAMS/without" $lacking "$PEGMARK" check main.c --format json
        json '.cases[0].difference | [.line, .after_input, .actual]' '[2,"2","Number: 6"]'
    done
    run -1 pegmark check main.c
    has 'After you typed `2`, line 2'
    has "Number: ‹1›"
    has "Twice, not thrice."
}

@test "a line that is missing before a prompt is shown before the answer to it" {
    echo 'cases: [{name: only, input: "7", expect: "Title\n\nNumber: Bye"}]' >cases.yaml
    script sample 'printf "Title\nNumber: "; read -r _; echo Bye'
    run -1 pegmark check sample
    has "A blank line is missing before line 2."
    lacks "‹7›"
}

@test "a wrong prompt is tied to the word before it, not the one that answers it" {
    doubler 'if (number == 2) { printf("4\nWrong "); continue; }'
    check_json 1 main.c
    json '.cases[0].difference | [.line, .after_input]' '[3,"2"]'
}

@test "a crash shows the output that was left in a buffer, and its file and line" {
    doubler 'if (number == 3) *(volatile int *)0 = 1'
    run -1 pegmark check main.c
    has "crashed at main.c:7 with a segmentation fault"
    has "Number: ‹2›"
    has 'after you typed `3`'
    has "Number: ‹3›"
    lacks missing
}

@test "an uncaught C++ exception is named" {
    one_case
    printf 'struct Oops {};\nint main()\n{\n    throw Oops();\n}\n' >main.cpp
    check_json 1 main.cpp
    json '.cases[0].diagnosis' "The program crashed at main.cpp:4 with the exception Oops."
}

@test "a program that prints otherwise on a terminal keeps its verdict and gets the plain diff" {
    doubler 'number += !isatty(1)'
    check_json 1 main.c
    json '.cases[0] | [.verdict, .difference.line, .difference.after_input]' '["wrong-output",1,null]'
    doubler 'number += isatty(1)'
    check_json 0 main.c
}

@test "a program that polls before it reads gets the plain diff" {
    doubler 'number++' 'poll(&(struct pollfd){0, POLLIN, 0}, 1, -1), scanf("%d", &number), number'
    check_json 1 main.c
    json '.cases[0] | [.verdict, .difference.line, .difference.after_input]' '["wrong-output",1,null]'
}

@test "a host that cannot replay grades the same" {
    doubler 'number += number == 2'
    run -1 --separate-stderr "$PROGRAMS/without" seccomp "$PEGMARK" check main.c --format json
    json '.cases[0] | [.verdict, .difference.line, .difference.after_input]' '["wrong-output",2,null]'
}

@test "reading past the end of input is told from other loops" {
    doubler '' 'scanf("%d", &number), 1'
    check_json 1 main.c
    json '.cases[0].verdict' output-limit
    has "kept reading after its input ended"
    doubler 'while (number == 3) scanf("%*d")'
    check_json 1 main.c
    json '.cases[0].verdict' timeout
    has "The program kept reading after its input ended"
    doubler 'for (int i = 0; number == 2; i++) printf("Try %d again\n", i)'
    check_json 1 main.c
    has "stuck in a loop that prints text like \`Try "
    lacks "kept reading"
}

@test "a diagnosis that names its line is not followed by the same in other words" {
    echo 'cases: [{name: only, input: "", expect: "a\n\nb"}]' >cases.yaml
    script sample 'echo a; echo b'
    run -1 pegmark check sample
    has "A blank line is missing before line 2."
    lacks "Line 2 is missing"
}

@test "output on stderr instead of stdout is named" {
    one_case
    script sample 'echo ok >&2'
    check_json 1 sample
    has "wrote to stderr"
    script sample 'echo debugging >&2; echo no'
    check_json 1 sample
    lacks "wrote to stderr"
    has debugging
    # shellcheck disable=SC2028 # YAML reads the escapes.
    echo 'cases: [{name: only, expect: "Move: \nIllegal\nMove: Bye"}]' >cases.yaml
    script sample 'printf "Move: "; printf "\nIllegal\n" >&2; echo "Move: Bye"'
    check_json 1 sample
    has "wrote to stderr"
    script sample 'printf "Move: \nIllegal\nMove: "; echo Bye >&2'
    check_json 1 sample
    has "wrote to stderr"
}

@test "text that was printed in place of being written to a file is pointed out" {
    echo 'the answer' >want.txt
    echo 'cases: [{name: only, expect: "", output_files: {out.txt: want.txt}}]' >cases.yaml
    script program ': >out.txt; echo the answer'
    check_json 1 program
    json .cases[0].clues '["The program printed on stdout what belongs in out.txt."]'
}
