#!/usr/bin/env bats
# Submissions as students hand them in, in each language.

load helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    one_case
    mkdir sample
}

C_MAIN='int puts(const char *); int main(void) { puts("ok"); }'

@test "several files, odd names and stray files just work" {
    mkdir -p sample/{src,include,__MACOSX}
    echo 'const char *word(void);' >sample/include/word.h
    printf '#include "word.h"\nconst char *word(void) { return "ok"; }\n' >'sample/src/my word.c'
    printf '#include "word.h"\nint puts(const char *); int main(void) { puts(word()); }\n' >'sample/-main (1).c'
    echo junk | tee sample/{__MACOSX/._main.c,main.c~,'#main.c#',report.pdf,plot.py,include/word.h.gch}
    cp "$PROGRAMS/misbehave" sample/a.out
    check_json 0 sample
    [[ $(jq -r .compiler <<<"$output") == "gcc $(gcc -dumpfullversion)" ]]
}

@test "a source that another includes is compiled once" {
    echo 'const char *word() { return "ok"; }' >sample/word.cpp
    printf '#include "word.cpp"\nextern "C" int puts(const char *); int main() { puts(word()); }\n' >sample/main.cpp
    check_json 0 sample
}

@test "a link error reads the same every time, and a missing main is told plainly" {
    echo 'void absent(void); int main(void) { absent(); }' >main.c
    check_json 1 main.c
    has "undefined reference to \`absent'"
    first=$(jq -r .build_message <<<"$output")
    check_json 1 main.c
    json .build_message "$first"
    echo 'int mian(void) { return 0; }' >main.c
    check_json 1 main.c
    json .build_message "No file has a main, where a program starts."
}

@test "a source that is saved as UTF-16 is named as that" {
    iconv --to-code UTF-16 <<<"$C_MAIN" >main.c
    check_json 1 main.c
    json .build_message "main.c is saved as UTF-16; save it as UTF-8."
}

@test "an instructor's driver replaces the student's main and header" {
    echo 'const char *word(void);' >word.h
    printf '#include "word.h"\nint puts(const char *); int main(void) { puts(word()); }\n' >driver.c
    echo 'build: {files: [driver.c, word.h], flags: [-Wall, -Werror]}' >>cases.yaml
    echo '#error the student changed this' >sample/word.h
    printf '#include "word.h"\nconst char *word(void) { return "ok"; }\nint main(void) { }' >sample/word.c
    check_json 0 sample
    mv sample/word.c sample/word.cpp
    printf '#include "word.h"\nextern "C" int puts(const char *); int main() { puts(word()); }\n' >driver.c
    check_json 0 sample
}

@test "a driver may include the student's header, or a source with its own main" {
    echo 'build: {files: [driver.c]}' >>cases.yaml
    for name in word.h word.c; do
        printf '#include "%s"\nint puts(const char *); int main(void) { puts(word()); }\n' $name >driver.c
        echo 'const char *word(void) { return "ok"; } int main(void) { return 0; }' >$name
        check_json 0 $name
    done
}

@test "languages refuses other languages and bare executables" {
    echo 'languages: [c, c++]' >>cases.yaml
    echo 'print("ok")' >main.py
    script program 'echo ok'
    for submission in main.py program; do
        check_json 1 "$submission"
        json '.cases[0].verdict' build-failed
        has "takes c or c++"
    done
}

@test "Python starts at the file that nothing imports" {
    printf 'WORD = "ok"\nif __name__ == "__main__":\n    print("self-test")\n' >sample/words.py
    printf 'from words import WORD\nprint(WORD)\n' >'sample/my game.py'
    check_json 0 sample
    echo 'print("other")' >sample/other.py
    check_json 0 sample
    json '[.program, .set_aside]' '["my game.py with words.py",["other.py"]]'
}

@test "Python's tests, packages and leftovers are not taken for the program" {
    printf 'import os\nprint(open(os.path.dirname(__file__) + "/word.txt").read())\n' >sample/game.py
    printf ok >sample/word.txt
    printf 'import game\nif __name__ == "__main__":\n    print("tests")\n' >sample/test_game.py
    touch sample/__init__.py
    check_json 0 sample
    mv sample/{game,main}.py
    printf 'if __name__ == "__main__":\n    print("broken"\n' >sample/old.py
    check_json 0 sample
}

@test "Python's errors are told plainly" {
    echo 'print("ok"' >main.py
    check_json 1 main.py
    json '.cases[0].verdict' build-failed
    has SyntaxError
    echo 'print(1 // 0)' >main.py
    check_json 1 main.py
    has "crashed at main.py:1 with the exception ZeroDivisionError"
    has 'File \"main.py\", line 1'
    printf 'while True:\n    input("? ")\n' >main.py
    check_json 1 main.py
    has "kept reading after its input ended"
    echo 'hoard = bytearray(10 ** 12)' >main.py
    check_json 1 main.py
    json '.cases[0].verdict' memory-limit
}

@test "Java runs from its package, under any file name and after a byte order mark, with and without namespaces" {
    static_build_only
    printf '\xef\xbb\xbf' >'student-a (1).java'
    cat >>'student-a (1).java' <<'END'
package course.game;
// class Decoy { public static void main(String[] args) {} }
public class Game {
    static class Inner {}
    public static void main(String[] args) {
        java.util.List<int[]> hoard = new java.util.ArrayList<>();
        for (int i = 0; i < args.length * 1000; i++) hoard.add(new int[250000]);
        System.out.println("ok é");
    }
}
END
    echo "cases:
  - {name: plain, input: '', expect: ok é}
  - {name: hog, input: '', args: [hog], expect: ok é, limits: {memory: 32MB}}" >cases.yaml
    touch notes.txt
    for lacking in nothing namespaces; do
        run -1 --separate-stderr "$PROGRAMS/without" $lacking "$PEGMARK" check --format json ./*.java notes.txt
        json '[.cases[].verdict]' '["pass","memory-limit"]'
    done
}

@test "build.command and run cover any other language" {
    echo 'BEGIN { print ARGV[1] }' >sample/main.txt
    one_case 'args: [ok]'
    echo 'build: {command: "cp main.txt main.awk"}
run: awk -f main.awk' >>cases.yaml
    check_json 0 sample
    mv sample/main.txt sample/other.txt
    check_json 1 sample
    json '.cases[0].verdict' build-failed
    has "main.txt"
}

@test "make does not take a program from a Mac for one that is up to date" {
    echo "$C_MAIN" >sample/game.c
    printf '\xcf\xfa\xed\xfe' >sample/game
    printf 'build: {command: test ! -e game && make game}\nrun: ./game\n' >>cases.yaml
    check_json 0 sample
}

@test "a crash behind a run line is still a crash" {
    echo 'echo ok; kill -SEGV $$' >sample/main.sh
    for line in 'sh main.sh' 'cd . && sh main.sh'; do
        one_case
        echo "run: $line" >>cases.yaml
        check_json 1 sample
        json '.cases[0].verdict' crash
    done
}

@test "a command that the host lacks is status 3" {
    touch sample/main.x
    for keys in 'run: no-such-tool main.x' 'run: LC_ALL=C no-such-tool main.x | cat' \
        $'run: out/program\nbuild: {command: mkdir out && no-such-tool main.x}'; do
        one_case
        echo "$keys" >>cases.yaml
        run -3 pegmark check sample
        has "need no-such-tool"
    done
}

@test "a command that only the student's script lacks is the student's failure" {
    echo 'no-such-tool' >sample/main.sh
    echo 'run: sh <main.sh' >>cases.yaml
    run -1 pegmark check sample
}

@test "a build that eats memory is stopped" {
    static_build_only
    printf '#include "/dev/zero"\n' >main.c
    check_json 1 main.c
    json '.cases[0].verdict' build-failed
    has "too much memory"
}
