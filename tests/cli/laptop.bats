#!/usr/bin/env bats
# What works on a student's laptop works here, or one sentence says why not.
# shellcheck disable=SC2016 # The samples' own $ stays as it is.

load helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    one_case
    mkdir sample
}

# c_main BODY
c_main() {
    printf '#include <%s.h>\n' stdio stdlib unistd >sample/main.c
    printf 'int main(int argc, char **argv)\n{\n%s\n}\n' "$1" >>sample/main.c
}

# build_diagnosis TEXT
build_diagnosis() {
    check_json 1 sample
    json ".build_diagnosis | contains(\"$1\")" true
}

@test "an include is found as on Windows, with a note, and <course.h> among the instructor's files" {
    mkdir sample/Lib
    echo '#define WORD "o"' >sample/Lib/Word.h
    echo '#define REST "k"' >course.h
    echo 'build: {files: [course.h]}' >>cases.yaml
    printf '#include <Stdio.h>\n#include <course.h>\n#include "lib\\word.h"\nint main(void) { puts(WORD REST); }\n' >sample/main.c
    check_json 0 sample
    json '.notes | length' 2
    has "which was taken for Lib/Word.h"
}

@test "a student's time.h does not hide the system's" {
    echo 'int hours;' >sample/time.h
    printf '#include <stdio.h>\n#include <time.h>\n#include "time.h"\nint main(void) { puts(time(NULL) > hours ? "ok" : ""); }\n' >sample/main.c
    check_json 0 sample
}

@test "a file that is read or written under nearly the right name is named" {
    echo ok >data.txt
    one_case 'files: [data.txt]'
    for name in Data.TXT 'C:\\Users\\me\\data.txt'; do
        c_main "puts(fopen(\"$name\", \"r\") ? \"ok\" : \"no\");"
        check_json 1 sample
        json '.cases[0].clues[0] | test("names the file .* data.txt")' true
    done
    one_case 'output_files: {out.txt: data.txt}'
    c_main 'puts("ok"); fputs("ok", fopen("Out.txt", "w"));'
    run -1 pegmark check sample
    has "wrote Out.txt, but the file must be named out.txt"
}

@test "a failure says when the student's own data file was set aside" {
    echo ok >sample/words.txt
    c_main 'puts(fopen("words.txt", "r") ? "ok" : "no");'
    run -1 pegmark check sample
    has "Your file words.txt was set aside"
}

@test "a script finds a case's files beside itself, and may write there" {
    echo ok >data.txt
    one_case 'files: [data.txt], output_files: {out.txt: data.txt}'
    echo 'import pathlib
here = pathlib.Path(__file__).resolve().parent
print((here / "data.txt").read_text())
(here / "out.txt").write_text("ok")' >sample/main.py
    echo mine >sample/data.txt
    for lacking in nothing namespaces; do
        run -0 "$PROGRAMS/without" $lacking "$PEGMARK" check sample
    done
}

@test "Python finds its package from src/, and may use relative imports" {
    mkdir -p sample/src/app
    touch sample/README
    echo 'WORD = "ok"' >sample/src/app/words.py
    for import in 'from app.words import WORD' 'from .words import WORD' 'from src.app.words import WORD'; do
        printf '%s\nprint(WORD)\n' "$import" >sample/src/app/main.py
        run -0 pegmark check sample
    done
}

@test "a script may keep files of its own beside itself" {
    echo 'cases: [{name: a, input: ok, expect: ok}, {name: b, call: "keep(\"a\")", returns: "1"}]' >cases.yaml
    echo 'from pathlib import Path
notes = Path(__file__).resolve().parent / "saved" / "notes.txt"
def keep(text):
    notes.parent.mkdir()
    return notes.write_text(text)
if __name__ == "__main__":
    keep(input())
    print(notes.read_text())' >sample/main.py
    for lacking in nothing namespaces; do
        run -0 "$PROGRAMS/without" $lacking "$PEGMARK" check sample
    done
    sed -i 's/notes.read_text()/1 \/ 0/' sample/main.py
    run -1 pegmark check sample
    has "at main.py:8 with the exception ZeroDivisionError"
    has 'File "main.py", line 8'
}

@test "what needs Windows or a screen is named" {
    echo 'import msvcrt' >sample/main.py
    run -1 pegmark check sample
    has '`msvcrt` exists only on Windows'
    echo 'turtle = 1 / 0' >sample/main.py
    run -1 pegmark check sample
    lacks screen
}

@test "argv[0] is a name that an author can predict" {
    c_main 'puts(argv[0]);'
    echo 'import sys; print(sys.argv[0])' >'my work.py'
    for row in 'sample|./a.out|' 'sample|./caesar|caesar.c' \
        'my work.py|main.py|' 'my work.py|caesar.py|caesar.py'; do
        IFS='|' read -r submission name required <<<"$row"
        printf 'required_files: [%s]\ncases: [{name: a, expect: %s}]\n' "$required" "$name" >cases.yaml
        run -0 pegmark check "$submission"
    done
}

@test "env is a default, and a case adds to it" {
    script sample/main 'echo "$A $B $TZ"'
    echo "env: {A: one, B: two}
cases:
  - {name: default, expect: one two UTC}
  - {name: own, env: {B: 2, TZ: EST}, expect: one 2 EST}" >cases.yaml
    run -0 pegmark check sample
    one_case 'env: {A=1: x}'
    run -2 pegmark check sample
    has "cases.yaml:1:"
}

@test "in a pipeline, arguments go to the program, and its crash and exit code count" {
    echo 'echo "$2"; echo "$1"; case $3 in crash) kill -SEGV $$ ;; exit) exit 3 ;; flood) yes c ;; esac' >sample/main.sh
    echo "run: sh main.sh 2>&1 | head -n 2 | sort
limits: {processes: 8}
cases:
  - {name: sorted, args: [a, b], expect: \"a\\nb\", exit_code: 0}
  - {name: crash, args: [a, b, crash], expect: \"a\\nb\"}
  - {name: exit, args: [a, b, exit], expect: \"a\\nb\", exit_code: 3}
  - {name: cut, args: [a, b, flood], expect: \"a\\nb\", exit_code: 0}" >cases.yaml
    check_json 1 sample
    json '[.cases[].verdict]' '["pass","crash","pass","pass"]'
    one_case 'args: [ok]'
    echo "run: echo '|' | sh main.sh | grep ." >>cases.yaml
    check_json 0 sample
}

@test "a script gets this host's interpreter, and one that the host lacks gives no score" {
    printf '#!/opt/homebrew/bin/python\r\nprint("ok")\r\n' >sample/main
    run -0 pegmark check sample
    printf '#!/usr/bin/env racket\n(display "ok")\n' >sample/main
    [[ ! -e /usr/bin/racket ]] || skip "this host has racket"
    run -3 pegmark check sample
    has "cannot start racket"
}

@test "a locale that the host lacks gives a pass or no score" {
    printf 'import locale\nlocale.setlocale(locale.LC_ALL, "en_US.UTF-8")\nprint("ok")\n' >sample/main.py
    if locale -a | grep -q en_US.utf8; then
        run -0 pegmark check sample
    else
        run -3 pegmark check sample
        has "locale en_US.UTF-8"
    fi
}

@test "a program cannot pass its own failure off as the loader's" {
    c_main 'fputs("a.out: error while loading shared libraries: libc.so.6\n", stderr); return 127;'
    run -1 pegmark check sample
}

@test "Java has its whole memory limit, a usual locale, and is told of a second Scanner" {
    static_build_only
    echo 'import java.util.*;
public class Main {
    static int ask() { return new Scanner(System.in).nextInt(); }
    public static void main(String[] a) {
        byte[] large = new byte[240 << 20];
        System.out.println(java.text.NumberFormat.getCurrencyInstance().format(a.length > 0 ? 5 : ask() + ask()));
    }
}' >sample/Main.java
    echo 'cases: [{name: a, args: [x], expect: $5.00}, {name: b, input: "2\n3", expect: $5.00}]' >cases.yaml
    check_json 1 sample
    json '.cases[0].verdict' pass
    json '.cases[1].diagnosis | test("passes when its input is typed.*one Scanner")' true
}

@test "Windows' headers and functions, and misnamed files, are named above the compiler's words" {
    echo '#include <conio.h>' >sample/main.c
    build_diagnosis "conio.h belongs to Windows"
    c_main 'int n; scanf_s("%d", &n);'
    build_diagnosis '`scanf_s` exists only on Windows'
    printf '#include <iostream>\nint main() {}\n' >sample/main.c
    build_diagnosis "main.c holds C++"
    mv sample/main.c sample/main.cpp.txt
    build_diagnosis "named main.cpp,"
}

@test "a source or header that is not UTF-8 is named, unless it is not the cause" {
    printf '#include "word.h"\nint main(void) {}\n' >sample/main.c
    printf 'int caf\xe9;\n' >sample/word.h
    build_diagnosis "word.h is not saved as UTF-8"
    printf '// caf\xe9\noops\n' >sample/word.h
    check_json 1 sample
    json '.build_diagnosis | test("UTF-8")' false
    iconv --to-code UTF-16 <<<'int x;' >sample/word.h
    check_json 1 sample
    json .build_message "word.h is saved as UTF-16; save it as UTF-8."
    rm sample/*
    printf 'print("caf\xe9")\n' >sample/main.py
    build_diagnosis "main.py is not saved as UTF-8"
}

@test "a program that is larger than a build may write is told so" {
    static_build_only
    echo 'char pool[200000000] = {1}; int main(void) { return pool[0]; }' >sample/main.c
    build_diagnosis "limit of 128 MB"
}

@test "a call that stays forbidden, and the limit on processes, are named" {
    c_main 'puts(system("true") == 0 ? "ok" : "no");'
    run -1 pegmark check sample
    has 'allows 1 (`limits.processes`)'
    c_main 'extern int socket(int, int, int); puts(socket(2, 1, 0) >= 0 ? "ok" : "no");'
    run -1 pegmark check sample
    has 'system call `socket`'
    c_main 'puts("no");'
    check_json 1 sample
    json '.cases[0].clues // []' '[]'
    # The shell asks for the user's name, over a socket, of its own accord.
    printf '#!/bin/bash\necho no\n' >script
    check_json 1 script
    json '[.cases[0].verdict, .cases[0].clues // []]' '["wrong-output",[]]'
}

@test "warnings come with a failure, and never cost points" {
    c_main 'int sum; for (int i = 0; i < argc; i++) sum += i;
puts(sum == 123456 || argc > 1 ? "no" : "ok");'
    check_json 0 sample
    json .warnings '[]'
    one_case 'args: [x]'
    check_json 1 sample
    json '.warnings[0] | test("^main.c:[67]: A variable .* before it is given a value .*sum")' true
}

@test "a warning that foretells a crash is shown on a pass too" {
    c_main 'int n = 0; if (argc > 5) scanf("%d", n); if (n = 1) puts("ok");'
    local suite
    suite=$(<cases.yaml)
    for flags in "" -Werror -fdiagnostics-color=always; do
        printf '%s\nbuild: {flags: [%s]}\n' "$suite" "$flags" >cases.yaml
        check_json 0 sample
        json '.warnings | map(.[:35]) | join("|")' "main.c:6: A format needs an address"
    done
}

@test "what was printed before a crash is shown, and grade gives the line too" {
    c_main 'printf("before"); *(volatile int *)0 = 1;'
    run -1 pegmark check sample
    has "│ before"
    mkdir class
    mv sample class
    run -0 pegmark grade class
    grep -q "crashed at main.c:6" results/feedback/sample.txt
}

@test "a loop on one line is quoted from where it starts" {
    c_main 'printf("Enter numbers: "); for (;;) printf("Invalid! ");'
    run -1 pegmark check sample
    has 'prints text like `Invalid!` over'
    c_main 'printf("Go"); for (int i = 0;; i++) printf("[%d]", i);'
    run -1 pegmark check sample
    has 'prints text like `[0]` over'
}

@test "a wrong exit code shows the output, and stderr is called by the language's name for it" {
    echo 'cases: [{name: a, exit_code: 0}]' >cases.yaml
    echo 'print("pop() gave 3, not 4"); exit(1)' >sample/main.py
    run -1 pegmark check sample
    has "pop() gave 3, not 4"
    one_case
    echo 'import sys; print("ok", file=sys.stderr)' >sample/main.py
    run -1 pegmark check sample
    has "as sys.stderr does"
}

@test "an error message on stdout is said to belong on stderr" {
    echo 'cases: [{name: a, expect: "", expect_stderr: no such file}]' >cases.yaml
    script sample/main 'echo no such file'
    run -1 pegmark check sample
    has "belongs on stderr"
    script sample/main 'echo something else'
    run -1 pegmark check sample
    lacks "belongs on stderr"
}

@test "a note never contrasts a character with itself" {
    printf 'a\0\x80z\n' >expected
    echo 'cases: [{name: a, expect_stderr_file: expected}]' >cases.yaml
    script sample/main "printf 'a\\0\\201z\\n' >&2"
    run -1 pegmark check sample
    has "0x80"
    lacks "found a NUL byte"
}

@test "add and verify warn of CR in input, and of today's date in expected text" {
    script solution 'exec date +%F'
    echo 'reference: solution' >cases.yaml
    printf '1\r\n' >input
    run -0 pegmark add dated --input-file input --format json
    json '[.findings[].kind]' '["carriage-return","todays-date"]'
    run -1 pegmark verify --format json
    json '[.findings[].kind]' '["carriage-return","todays-date"]'
}

@test "add warns of an input that starts with a byte order mark" {
    script solution 'exec wc -c'
    for start in '\xef\xbb\xbf1' '\xff\xfe1\x00' '\xfe\xff\x001'; do
        echo 'reference: solution' >cases.yaml
        printf '%b' "$start" >input
        run -0 pegmark add marked --input-file input --format json
        json '[.findings[].kind]' '["byte-order-mark"]'
    done
}
