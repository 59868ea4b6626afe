#!/usr/bin/env bats
# The first error of a build gets its line and one plain sentence.
# shellcheck disable=SC2016 # The backticks are the sentences' own.

load helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    one_case
}

# explained FILE SOURCE START: how the sentence starts after the file's name.
explained() {
    printf '%b\n' "$2" >"$1"
    check_json 1 "$1"
    json ".build_diagnosis[:$((${#1} + 1 + ${#3}))]" "$1:$3"
}

# in_main BODY START: the body starts on line 3.
in_main() {
    explained main.c "int main(void) {\n\tint n = 0;\n\t$1\n}" "$2"
}

@test "the commonest errors in C are explained" {
    in_main 'total = 1;' '3: `total` is not known here'
    in_main 'bool done;' '3: `bool` is not known here'
    in_main 'n = 1\n\n\treturn n;' '3: A `;` seems to be missing'
    in_main 'int m = 1 // one\n\n\treturn m;' '3: A `;` seems to be missing'
    in_main 'for (n = 0, n < 3, n++) {}' '3: A `for` needs two semicolons'
    in_main 'n = (1 + 2));' '3: There is a `)` too many'
    in_main 'n = (1 + 2;' '3: A `)` is missing'
    in_main 'n = 1 + ;' '3: A value is missing'
    in_main 'if (n) {' '4: A `{` is never closed'
    in_main '}' '4: This `}` closes nothing'
    in_main 'int n = 1;' '3: `n` is declared a second time'
    in_main 'if (n % 2 = 0) {}' '3: What stands left of `=`'
}

@test "a function or a header that was not handed in is named with its line" {
    explained main.c 'int area(int);\nint main(void) {\nreturn area(1); }' '3: `area` is used but never defined'
    explained main.cpp 'struct A { void f(); };\nint main() { A().f(); }' '2: `f` is used but never defined'
    explained main.c '\n#include "board.h"\nint main(void) {}' '2: There is no header board.h'
}

@test "a stream's operator that points the wrong way is explained, without the library's notes" {
    explained main.cpp '#include <iostream>\nint main() { int h; std::cin << h;\nlater; }' '2: Input is read with `>>`'
    json '.build_message | [test("/usr/include"), test("left out"), test("later. was not declared")] | join(" ")' \
        'false true true'
    explained main.cpp '#include <iostream>\nint main() { std::cout >> 1; }' '2: Output is written with `<<`'
}

@test "Python's indentation errors are explained" {
    explained main.py 'if True:\nprint(1)' '2: This line must be indented'
    explained main.py 'print(1)\n  print(2)' '2: This line is not indented like'
    explained main.py 'if True:\n    print(1)\n  print(2)' '3: This line is indented less'
    explained main.py 'if True:\n        print(1)\n\tprint(2)' '3: The indentation mixes tabs'
}

@test "a mistake that stops one case's build is the same mistake on whatever line it stands" {
    echo 'cases: [{name: a, program: a.c, expect: ""}, {name: b, program: b.c, expect: ""}]' >cases.yaml
    mkdir work
    echo 'int main(void) {}' >work/a.c
    printf '\n\nint main(void) { total = 1; }\n' >work/b.c
    check_json 1 work
    json '.cases[1].cause | [.place, .subject[:20]] | join("|")' 'b.c:3|`total` is not known'
    json '.cases[1].diagnosis[:14]' 'b.c:3: `total`'
}
