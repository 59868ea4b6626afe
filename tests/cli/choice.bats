#!/usr/bin/env bats
# Which program runs, where a submission holds more than one.

load helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    one_case
    mkdir sample
}

# says FILE WORD: a C program.
says() {
    echo "int puts(const char *); int main(void) { puts(\"$2\"); }" >"sample/$1"
}

# chosen PROGRAM SET_ASIDE
chosen() {
    json '[.program, (.set_aside | join(" "))]' "[\"$1\",\"$2\"]"
}

@test "of several mains the one that passes is run, whatever it is called" {
    says main.c 'Hello, World!'
    says 'old copy (1).c' ok
    check_json 0 sample
    chosen 'old copy (1).c' main.c
    json '.notes[0]' "old copy (1).c was run, and main.c was set aside."
    says main.c ok
    check_json 0 sample
    chosen main.c 'old copy (1).c'
}

@test "hidden cases take no part in the choice, and --case does not change it" {
    echo "cases:
  - {name: open, points: 1, expect: a}
  - {name: secret, points: 9, expect: b, hidden: true}" >cases.yaml
    says main.c b
    says other.c a
    check_json 1 sample
    json '[.program, .score]' '["other.c",1]'
    check_json 1 sample --case secret
    chosen other.c main.c
}

@test "a helper keeps its self-test, and its older copy and a broken scrap are left out" {
    echo 'const char *word(void); int puts(const char *); int main(void) { puts(word()); }' >sample/game.c
    echo 'const char *word(void) { return "ok"; } int main(void) { return 1; }' >sample/word.c
    echo 'const char *word(void) { return "an earlier and longer try"; }' >sample/word2.c
    echo 'this is not C' >sample/notes.c
    check_json 0 sample
    chosen 'game.c with word.c' 'notes.c word2.c'
}

@test "the student's own tests are set aside, even if they include the program" {
    says game.c ok
    printf '#define main game\n#include "game.c"\n#undef main\nint main(void) { puts("tests"); }\n' >sample/tests.c
    check_json 0 sample
    chosen game.c tests.c
    printf '#include <no-such-framework.h>\n' >sample/tests.c
    check_json 0 sample
}

@test "a program that does not build is named when a template runs in its place" {
    echo 'int main(void) { oops }' >sample/main.c
    says template.c Hello
    run -1 pegmark check sample
    has "main.c was not run, since it does not build"
    has oops

    rm sample/*
    echo 'print("Hello")' >sample/main.py
    printf '\nprint("ok"\n' >sample/lab.py
    run -1 pegmark check sample
    has "lab.py was not run, since it does not build: lab.py:2: SyntaxError"
}

@test "a header that two sources include is blamed for what it defines" {
    echo 'int total; int add(void);' >sample/add.h
    printf '#include "add.h"\nint add(void) { return total; }\n' >sample/add.c
    printf '#include "add.h"\nint main(void) { return add(); }\n' >sample/main.c
    run -1 pegmark check sample
    has "\`total\` is defined more than once"
    lacks "never defined"
}

@test "a copy in another folder never hides the real file" {
    mkdir sample/{backup,include,src}
    printf '#include <stdio.h>\n#include "word.h"\nint main(void) { puts(WORD); }\n' >sample/src/main.c
    echo '#define WORD "old"' >sample/backup/word.h
    echo '#define WORD "ok"' >sample/include/word.h
    check_json 0 sample

    rm -r sample/*
    mkdir sample/{v1,v2}
    echo 'from word import WORD; print(WORD)' | tee sample/v1/say.py >sample/v2/say.py
    echo 'WORD = "old"' >sample/v1/word.py
    echo 'WORD = "ok"' >sample/v2/word.py
    echo 'required_files: [say.py]' >>cases.yaml
    check_json 0 sample
    json '.program | startswith("v2/say.py")' true

    printf 'import say\nif __name__ == "__main__": pass\n' >driver.py
    echo 'build: {files: [driver.py]}' >>cases.yaml
    check_json 0 sample
    has "v2/say.py was taken for say.py"
    sed -i 's/from word/from v2.word/' sample/v2/say.py
    check_json 0 sample
}

@test "of two headers with one name the cases pick one, and only staff where those cannot" {
    mkdir -p class/sample/{a,b,src}
    printf '#include <stdio.h>\n#include "word.h"\nint main(int n, char **v) { puts(n > 1 ? LAST : WORD); }\n' >class/sample/src/main.c
    printf '#define WORD "an early try"\n#define LAST "an early try"\n' >class/sample/a/word.h
    printf '#define WORD "ok"\n#define LAST "end"\n' >class/sample/b/word.h
    echo 'cases: [{name: open, expect: ok}, {name: secret, args: x, expect: end, hidden: true}]' >cases.yaml
    check_json 0 class/sample

    sed -i '1s/".*"/"ok"/' class/sample/a/word.h
    run -0 --separate-stderr pegmark grade class --format json
    json '.students[0] | [.score, .program_in_doubt]' '[1,["a/word.h","b/word.h"]]'
    printf 'student,item,value\nsample,program,b/word.h\n' >sheet.csv
    run -0 --separate-stderr pegmark grade class --marks sheet.csv --format json
    json '.students[0] | [.score, .program_in_doubt]' '[2,null]'
}

@test "two copies of a required file that only hidden cases tell apart are in doubt" {
    mkdir -p class/sample/{a,b}
    echo 'echo ok # an early try' >class/sample/a/say.sh
    echo "echo \${1:-ok}" >class/sample/b/say.sh
    echo '{required_files: say.sh, run: sh say.sh,
  cases: [{name: open, expect: ok}, {name: secret, args: end, expect: end, hidden: true}]}' >cases.yaml
    run -0 --separate-stderr pegmark grade class --format json
    json '.students[0].program_in_doubt' '["a/say.sh","b/say.sh"]'
}

@test "headers of one name may all be needed" {
    mkdir sample/{a,b,src,tests}
    echo '#define FIRST "o"' >sample/a/part.h
    echo '#define SECOND "k"' >sample/b/part.h
    printf '#include "part.h"\nconst char *first = FIRST;\n' >sample/a/first.c
    printf '#include <stdio.h>\n#include "part.h"\nextern const char *first;\nint main(void) { printf("%%s" SECOND, first); }\n' >sample/src/main.c
    check_json 0 sample
    chosen 'src/main.c with a/first.c' ''
}

@test "C++ may take a C file's header as extern \"C\", or plainly" {
    echo 'const char *word(void);' >sample/word.h
    printf '#include <stdlib.h>\n#include "word.h"\nconst char *word(void) { return "ok"; }\n' >sample/word.c
    for include in '#include "word.h"' $'extern "C" {\n#include "word.h"\n}'; do
        printf '#include <cstdio>\n%s\nint main() { puts(word()); }\n' "$include" >sample/main.cpp
        check_json 0 sample
    done
    printf '#ifdef __cplusplus\nextern "C"\n#endif\nconst char *word(void);\n' >sample/word.h
    sed -i 's/stdlib.h/string/' sample/word.c
    check_json 0 sample
}

@test "imports and includes may name the folders around a project" {
    mkdir sample/hw
    echo 'WORD = "ok"' >sample/hw/word.py
    echo 'from hw.word import WORD; print(WORD)' >sample/hw/main.py
    check_json 0 sample

    rm sample/hw/*
    printf 'try: import absent.stats\nexcept ImportError: print("ok")\n' >stats.py
    check_json 0 stats.py

    echo '#define WORD "ok"' >sample/hw/Word.h
    for path in '..\hw' 'C:\Users\me\hw'; do
        printf '#include <stdio.h>\n#include "%s\\Word.h"\nint main(void) { puts(WORD); }\n' "$path" >sample/hw/main.c
        check_json 0 sample
    done
}

@test "a comment in Java need not be UTF-8" {
    static_build_only
    printf '// Jos\xe9\nclass Main { public static void main(String[] a) { System.out.println("ok"); } }' >sample/Main.java
    check_json 0 sample
    sed -i 's/"ok"/"ok\xe9"/' sample/Main.java
    check_json 1 sample
    json .cases[0].verdict build-failed
}

@test "where nothing builds, the student's own mistake is shown, not the clash of mains" {
    echo 'void absent(void); int main(void) { absent(); }' | tee sample/main.c >sample/old.c
    check_json 1 sample
    has "undefined reference"
    lacks "multiple definition"
}

@test "another language's stray file does not take the program's place" {
    echo 'print("ok")' >sample/speed_test.py
    echo 'print("helper")' >sample/helper.py
    says main.c Hello
    check_json 0 sample
    chosen speed_test.py 'helper.py main.c'
}

@test "Java runs beside a self-test, a second copy and tests that need JUnit" {
    static_build_only
    echo 'public class Game { public static void main(String[] a) { System.out.println(Word.get()); } }' |
        tee 'sample/Game (1).java' >sample/Game.java
    echo 'class Word { static String get() { return "ok"; } public static void main(String[] a) {} }' >sample/Word.java
    echo 'import org.junit.Test; class WordTest { @Test void t() { Word.get(); } }' >sample/WordTest.java
    check_json 0 sample
    chosen 'Game.java with Word.java' 'Game (1).java WordTest.java'
}

@test "a module that is imported and starts nothing is no candidate" {
    echo 'cases: [{name: none, input: "0", expect: ""}, {name: two, input: "2", expect: "2"}]' >cases.yaml
    printf 'LIMIT = 9\ndef same(n):\n    return n\n' >sample/helper.py
    printf 'from helper import same\nprint("n?", same(input()))\n' >sample/game.py
    check_json 1 sample
    chosen 'game.py with helper.py' ''
}

@test "each class of a Java file that has a main is a candidate" {
    static_build_only
    cat >sample/Main.java <<'JAVA'
public class Main {
    static String help = """
        +-/*
        """;
    public static void main(String[] a) { System.out.println("Hello"); }
    static class Game { public static void main(String[] a) { System.out.println("ok"); } }
}
JAVA
    check_json 0 sample
    json '.notes[0]' "Main.java has several classes with a main, and Main\$Game was started."
}

@test "candidates that only hidden cases tell apart are in doubt, for staff alone" {
    echo 'cases: [{name: open, expect_contains: a}, {name: secret, expect: a b, hidden: true}]' >cases.yaml
    says first.c 'a long try'
    says last.c 'a b'
    says wrong.c 'b'
    check_json 1 sample --reveal
    json '[.program, .program_in_doubt]' '["first.c",["first.c","last.c"]]'
    check_json 1 sample
    json '[.program, .program_in_doubt]' '["first.c",null]'
    says last.c 'a c'
    check_json 1 sample --reveal
    json .program_in_doubt null
}

@test "the folder of the reference can be checked" {
    echo 'reference: sample/main.c' >>cases.yaml
    says main.c ok
    check_json 0 sample
    echo 'int main(void) {}' >mine.c
    check_json 1 .
    chosen mine.c ''
}

@test "the class summary lists those for whom there was a choice" {
    says main.c Hello
    says mine.c ok
    mkdir class
    cp sample/mine.c class/plain.c
    mv sample class/messy
    run -0 pegmark grade class
    has "messy: mine.c, not main.c"
    lacks "plain: "
}

@test "a required name goes to the file that is plainly meant, or is asked for in a sentence" {
    echo 'required_files: [mario.c]' >>cases.yaml
    for name in Mario.c pyramid.c; do
        says $name ok
        check_json 0 sample/$name
        json '.notes[0]' "$name was taken for mario.c, the name that this assignment asks for."
    done
    mv sample/{Mario,other}.c
    check_json 1 sample
    json '[.cases[0].verdict, .build_message]' \
        '["build-failed","This assignment needs mario.c, but what was handed in is other.c and pyramid.c."]'
}

@test "the first required file is where Python starts" {
    echo 'required_files: [b.py, main.py]' >>cases.yaml
    echo 'print("ok")' >sample/main.py
    echo 'print("wrong")' >sample/b.py
    check_json 1 sample
    json .program b.py
}

@test "a driver that does not build with the reference either is the author's fault" {
    printf 'build: {files: [driver.c]}\nreference: solution.c\n' >>cases.yaml
    echo 'int word(void); int main(void) { return word(); }' >driver.c
    echo 'int word(void) { return 0; }' >solution.c
    echo 'int other(void) { return 0; }' >sample/word.c
    run -1 pegmark check sample
    echo 'int main(void) { typo }' >driver.c
    run -2 pegmark check sample
    has "does not build"
}

@test "a backup that has the required name does not hide the program, and staff may name any source" {
    echo 'cases: [{name: only, program: say.c, expect: ok}]' >cases.yaml
    mkdir -p class/sample sample/backup
    says main.c ok
    says backup/say.c old
    check_json 0 sample
    has "main.c was taken for say.c"

    says say.c old
    cp sample/{main,say}.c class/sample
    run -0 --separate-stderr pegmark grade class --format json
    json '.students[0].score' 0
    printf 'student,item,value\nsample,program,main.c\n' >sheet.csv
    run -0 --separate-stderr pegmark grade class --marks sheet.csv --format json
    json '.students[0].score' 1
}

@test "a required file in other letter case comes before a copy in a folder" {
    mkdir sample/v1
    echo 'echo ok' >sample/Say.sh
    echo 'echo old' >sample/v1/say.sh
    printf 'required_files: say.sh\nrun: sh say.sh\n' >>cases.yaml
    check_json 0 sample
}

@test "a Java class that does not compile costs only the cases that need it, and they show its error" {
    static_build_only
    echo 'class A { static int one() { return 1; } }' >sample/A.java
    echo 'class B { static int two() { } }' >sample/B.java
    echo 'import absent.Test; class BTest { int n = B.two(); }' >sample/BTest.java
    echo 'public class Both { @org.junit.Test public void a() { assert A.one() == 1; }
@org.junit.Test public void b() { assert B.two() == 2; } }' >Both.java
    echo 'cases:
  - {name: a, call: A.one(), returns: 1}
  - {name: b, call: B.two(), returns: 2}
  - {name: c, test: Both.a, build: {files: [Both.java]}}
  - {name: d, test: Both.b, build: {files: [Both.java]}}' >cases.yaml
    check_json 1 sample
    json '[.cases[].verdict]' '["pass","build-failed","pass","build-failed"]'
    json '[.cases[1,3].details | test("missing return")]' '[true,true]'
    lacks absent

    # The library's class is no stand-in, a rule still reads the file, and other mistakes stay their own.
    echo 'class Stack { int down(int n) { return down(n) } }' >sample/Stack.java
    echo '{setup: "import java.util.*;", rules: [{name: r, require: recursion, penalty: 1}], cases: [
  {name: a, call: A.one(), returns: 1}, {name: b, call: new Stack().size(), returns: 0},
  {name: c, call: A.three(), returns: 3}]}' >cases.yaml
    check_json 1 sample
    json '[.score, .cases[].verdict]' '[1,"pass","build-failed","wrong-output"]'

    sed -i 's/new Stack()/new Stack<Integer>()/' cases.yaml
    rm sample/Stack.java
    check_json 1 sample
    json '.cases[1].diagnosis' "This case needs \`Stack\`, which is never defined."

    echo 'cases: [{name: b, call: B.two(), returns: 2}]' >cases.yaml
    check_json 1 sample
    json '.build_message | test("missing return")' true
}
