#!/usr/bin/env bats
# Precompiled headers and the other shortcuts are taken, and change no result. Plain g++ is the judge.

load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    export WARM=$BATS_FILE_TMPDIR/cache
    [[ -z ${SECOND_PASS-} ]] || return 0
    use_static_build
    one_case
    program '#include <iostream>' 'std::cout << "ok"'
    # Several at once, to race for the making of the header.
    XDG_CACHE_HOME=$WARM pegmark check main.cpp
    for _ in 1 2 3; do
        XDG_CACHE_HOME=$WARM pegmark check main.cpp &
        racers+=($!)
    done
    for racer in "${racers[@]}"; do
        wait "$racer"
    done
}

setup() {
    static_build_only
    cd "$BATS_TEST_TMPDIR" || return
    export XDG_CACHE_HOME=$WARM
}

program() {
    printf '%b\nint main()\n{\n    %s;\n}\n' "$1" "$2" >main.cpp
}

agrees_with_plain_gxx() {
    echo "cases: [{name: only, input: '', expect_file: plain.txt}]" >cases.yaml
    if LANG=C.UTF-8 g++ -std=gnu++17 -O0 main.cpp -lm 2>plain.txt; then
        same "$1" compiles
        ./a.out >plain.txt
        check_json 0 main.cpp "${@:2}"
    else
        same "$1" fails
        check_json 1 main.cpp
        # The library's notes, which come after the student's errors, are folded away.
        sed -i '/^In file included from \/usr/,$d; 21,$d' plain.txt
        grep -q 'error: ' plain.txt
        same "$(jq -r .build_message <<<"$output" | head -n "$(wc -l <plain.txt)")" "$(<plain.txt)"
    fi
}

@test "the header is made once, and the compiler reads it in the place of its text" {
    same "$(find "$WARM" -name '*.gch' | wc -l)" 1
    one_case
    program '#include <iostream>\n#if __has_include("../shared-files/all.hpp.gch")\n#define WORD "ok"\n#endif' \
        'std::cout << WORD'
    cp -r "$WARM" cache
    echo '#error' | tee cache/pegmark/headers/*/all.hpp
    XDG_CACHE_HOME=$PWD/cache check_json 0 main.cpp
    PEGMARK_NO_SHORTCUTS=1 check_json 1 main.cpp
}

@test "a list of headers that is rare borrows the nearest one" {
    one_case
    program '#include <iomanip>\n#include <iostream>' 'std::cout << "ok"'
    for _ in 1 2; do
        XDG_CACHE_HOME=$PWD/cache check_json 0 main.cpp
    done
    program '#include <iomanip>\n#include <iostream>\n#include <set>
#if __has_include("../shared-files/all.hpp.gch")\n#define WORD "ok"\n#endif' 'std::cout << WORD'
    for _ in 1 2; do
        XDG_CACHE_HOME=$PWD/cache check_json 0 main.cpp
    done
    same "$(find cache -name '*.gch' | wc -l)" 1
}

@test "a student's second check precompiles all their headers, and later ones make nothing" {
    one_case
    program '#include <iostream>\n#include <iomanip>' 'std::cout << "ok"'
    local made=
    for _ in {1..5}; do
        XDG_CACHE_HOME=$PWD/cache check_json 0 main.cpp
        made+=$(find cache -name '*.gch' | wc -l)
    done
    same "$made" 01111
    grep -q iomanip cache/pegmark/headers/*/all.hpp
}

@test "headers that much of a class needs are made for the first of them" {
    one_case
    mkdir class
    for n in {1..8}; do
        program '#include <array>\n#if __has_include("../shared-files/all.hpp.gch")\n#define WORD "ok"\n#endif' \
            "return __builtin_puts(WORD) == $n"
        mv main.cpp "class/$n.cpp"
    done
    XDG_CACHE_HOME=$PWD/cache run -0 --separate-stderr pegmark grade class --jobs 1 --format json
    json '[.students[].score] | add' 8
}

@test "a missing include fails with the same words" {
    program '#include <iostream>' 'std::vector<int> numbers'
    agrees_with_plain_gxx fails
}

@test "a program without the include does not get it" {
    program '// <iostream>' 'std::cout << 1'
    agrees_with_plain_gxx fails
}

@test "a doubled include compiles" {
    program '#include <iostream>\n#include <string>\n#include <iostream>' 'std::cout << std::string("ok")'
    agrees_with_plain_gxx compiles
}

@test "a macro before the first include has its effect" {
    program '#define _GLIBCXX_USE_CXX11_ABI 0\n#include <iostream>' 'std::cout << sizeof(std::string)'
    agrees_with_plain_gxx compiles
    program '#define size 10\n#include <iostream>' 'std::cout << size'
    agrees_with_plain_gxx fails
}

@test "a macro in the student's own header has its effect" {
    echo '#define _GLIBCXX_USE_CXX11_ABI 0' >own.h
    program '#include "own.h"\n#include <iostream>' 'std::cout << sizeof(std::string)'
    agrees_with_plain_gxx compiles own.h
}

@test "a header that hides one of the system's does so with a precompiled one too" {
    echo 'struct Time { int hour; };' >time.h
    program '#include <iostream>\n#include "time.h"' 'std::cout << "ok"'
    run ! g++ -I. -c main.cpp
    one_case
    echo 'build: {flags: [-I.]}' >>cases.yaml
    check_json 1 main.cpp time.h
    json '.cases[0].verdict' build-failed
}

@test "a submission cannot write to the cache" {
    before=$(find "$WARM" -type f ! -name requests -exec cksum {} + | sort)
    one_case
    program '#include <iostream>\n#include <fstream>' \
        "std::cout << (std::ofstream(\"$WARM/planted\") || std::ofstream(\"../shared-files/all.hpp\") ? \"written\" : \"ok\")"
    check_json 0 main.cpp
    same "$(find "$WARM" -type f ! -name requests -exec cksum {} + | sort)" "$before"
}

@test "an unusable or damaged cache only costs time" {
    one_case
    program '#include <iostream>' 'std::cout << "ok"'
    XDG_CACHE_HOME=/dev/null/cache check_json 0 main.cpp
    cp -r "$WARM" damaged
    truncate --size 1M damaged/pegmark/headers/*/all.hpp.gch
    XDG_CACHE_HOME=$PWD/damaged check_json 0 main.cpp
}

@test "the cache keeps only the entries that were used last" {
    mkdir -p cache/pegmark/headers/old-{1..15}
    touch -d '1 hour ago' cache/pegmark/headers/old-*
    one_case
    program '#include <iostream>' 'std::cout << "ok"'
    XDG_CACHE_HOME=$PWD/cache check_json 0 main.cpp
    same "$(find cache/pegmark/headers -mindepth 1 -maxdepth 1 | wc -l)" 13
    same "$(find cache/pegmark/headers -name 'old-*' | wc -l)" 12
}

@test "only what stands before everything else counts as included" {
    program '#if 0\n#include <iostream>\n#endif' 'std::cout << 1'
    agrees_with_plain_gxx fails
    program '// a comment that goes on \\\n#include <iostream>' 'std::cout << 1'
    agrees_with_plain_gxx fails
    program 'int early() { return std::cout.good(); }\n#include <iostream>' 'early()'
    agrees_with_plain_gxx fails
}

@test "a class gets the same results with the shortcuts and without" {
    mkdir class
    echo 'cases: [{name: a, input: "2", expect: "4"}]' >cases.yaml
    local n lists=('iostream vector iomanip' 'iomanip vector iostream' 'vector iostream string iomanip')
    for n in {1..6}; do
        # shellcheck disable=SC2086 # One line for each word.
        program "$(printf '#include <%s>\n' ${lists[n % 3]})" \
            "std::vector<int> v(1); std::cin >> v[0]; std::cout << std::setw(1) << v[0] * $n << __LINE__ / 100"
        mv main.cpp "class/vector-$n.cpp"
    done
    program '#include <iostream>\n#include <iomanip>' 'std::vector<int> v'
    mv main.cpp class/without-vector.cpp
    for n in {1..4}; do
        echo "class Main { public static void main(String[] a) { System.out.println(new Object().hashCode() + $n); } }" >"class/hash-$n.java"
    done
    echo 'print(2 * int(input()))' >class/right.py
    echo 'print(' >class/wrong.py
    PEGMARK_NO_SHORTCUTS=1 run -0 pegmark grade class --out without
    XDG_CACHE_HOME=$PWD/cache run -0 pegmark grade class --out with --jobs 1
    same "$(cat cache/pegmark/headers/*/all.hpp | grep -c vector)" 1
    diff -r with/feedback without/feedback
    grep -q "not a member of" with/feedback/without-vector.txt
    grep -q SyntaxError with/feedback/wrong.txt
    run ! grep -rE "hashCode|setw" cache --include='*.hpp' --include='*.java'
}

@test "the templates of a precompiled header give way to the student's own" {
    program '#include <iostream>
struct Own { int n; };
namespace std { template <> void swap(Own &a, Own &) noexcept { a.n = 7; } }
void *operator new(std::size_t size) { std::cout << "new "; static char all[999]; return all + 999 - size; }
void operator delete(void *) noexcept {}' \
        'Own a{1}, b{2}; std::swap(a, b); std::cout << std::to_string(a.n) + std::string(40, 120)'
    agrees_with_plain_gxx compiles
    program '#include <iostream>' 'std::string text; text += std::cout'
    agrees_with_plain_gxx fails
}

# One `check` builds too little for a resident compiler to start, and one worker's class does not.
grades_as_when_checked_alone() {
    run -0 pegmark grade class --jobs 1
    local sample shown='[.build_message, (.cases[] | .verdict, .difference.rows, .stderr)]'
    for sample in class/*; do
        run --separate-stderr pegmark check --format json "$sample"
        same "$(jq -c ".students[] | select(.student == \"${sample#*/}\") | $shown" results/results.json)" \
            "$(jq -c "$shown" <<<"$output")"
    done
    same "$(jq -r '[.students[].cases[].verdict] | join(" ")' results/results.json)" "$1"
}

@test "a resident javac makes the same classes, and remembers no earlier submission" {
    one_case
    mkdir -p class/{1..7}
    local n own='Main.class.getResourceAsStream("Main.class").readAllBytes()'
    java_main() {
        echo "public class Main { public static void main(String[] a) throws Exception { $2 } }" \
            >"class/$1/Main.java"
    }
    for n in 1 2 3; do
        java_main $n "System.out.println(java.util.Arrays.hashCode($own) + \" \" + Helper.word + $n);"
        echo 'class Helper { static String word = "é"; class Inner {} }' >class/$n/Helper.java
    done
    java_main 4 'System.out.println(Helper.word);'
    java_main 5 'System.out.println(tools.Tool.WORD);'
    mkdir class/5/tools
    echo 'package tools; public class Tool { public static String WORD = "ok"; }' >class/5/tools/Tool.java
    java_main 6 'System.out.println(tools.Tool.WORD + "");'
    java_main 7 'System.out.println(Main.class.getResource("Helper.class") == null ? "ok" : "found");'
    grades_as_when_checked_alone \
        "wrong-output wrong-output wrong-output build-failed pass build-failed pass"
}

# traced ARGUMENT...: runs pegmark, and lists the programs that it starts in ./started.
traced() {
    ((EUID == 0)) || skip "needs root"
    rm -rf results
    strace --follow-forks --seccomp-bpf --quiet=all --successful-only --trace=execve --signal=none \
        --no-abbrev --string-limit=200 --output=started "$PEGMARK" "$@" >/dev/null
}

started() {
    grep -c -- "$1" started || true
}

@test "gold links, and a sandbox serves many submissions, unless the shortcuts are off" {
    one_case
    mkdir class
    for n in {1..8}; do
        echo "int puts(const char *); int main(void) { puts(\"ok\"); return $n; }" >"class/$n.c"
    done
    traced grade class --jobs 1
    same "$(started '^[0-9 ]*execve("[^"]*/ld.gold"') $(started '^[0-9 ]*execve("[^"]*/ld"')" "8 0"
    same "$(started '/ld.gold", \[.*"-nostdlib".*GLIBC_TUNABLES=.*hugetlb')" 8
    (($(started /proc/self/exe) < 8))
    PEGMARK_NO_SHORTCUTS=1 traced grade class --jobs 1
    same "$(started 'ld.gold\|GLIBC_TUNABLES')" 0
    (($(started /proc/self/exe) >= 16))
}

@test "javac stays resident, unless the shortcuts are off" {
    one_case
    mkdir class
    for n in {1..4}; do
        echo "class Main { public static void main(String[] a) { System.out.print(\"ok\"); } } // $n" >"class/$n.java"
    done
    traced grade class --jobs 1
    same "$(started '"javac", .*"-encoding"')" 2
    PEGMARK_NO_SHORTCUTS=1 traced grade class --jobs 1
    same "$(started '"javac", .*"-encoding"') $(started Resident)" "4 0"
}

@test "Python's syntax is checked without py_compile, unless it is wrong or the shortcuts are off" {
    one_case
    echo 'print("ok")' >main.py
    traced check main.py
    same "$(started '"py_compile"')" 0
    PEGMARK_NO_SHORTCUTS=1 traced check main.py
    same "$(started '"py_compile"')" 1
    echo 'return' >>main.py
    check_json 1 main.py
    json '.cases[0].verdict' build-failed
}

@test "a framework's main is compiled once, unless the shortcuts are off" {
    echo 'int one(void) { return 1; }' >one.cpp
    printf '#include <gtest/gtest.h>\nint one();\nTEST(One, Is) { EXPECT_EQ(one(), 1); }\n' >tests.cpp
    echo 'cases: [{name: one, test: One.Is, build: {files: [tests.cpp]}}]' >cases.yaml
    pegmark check one.cpp
    traced check one.cpp
    same "$(started '\["g++", .*"pegmark_main.cpp"')" 0
    PEGMARK_NO_SHORTCUTS=1 traced check one.cpp
    same "$(started '\["g++", .*"pegmark_main.cpp"')" 1
}

@test "warnings take a second compiler run only if a variable may be unset, and are the same" {
    echo 'cases: [{name: only, input: "0", expect: "many words"}]' >cases.yaml
    local name start='#include <stdio.h>\nint main(int n, char **words)\n{\n'
    printf '%b' "$start" 'while (n < 3) n++;\nif (n = 1) puts("1");\n}\n' >set.c
    printf '%b' "$start" 'int __sum;\nwhile (n--) __sum += n;\nprintf("%d", __sum);\n}\n' >unset.c
    for name in set:1:condition unset:2:before; do
        IFS=: read -r name runs word <<<"$name"
        PEGMARK_NO_SHORTCUTS=1 check_json 1 "$name.c"
        plain=$(jq .warnings <<<"$output")
        json ".warnings[0] | test(\"$word\")" true
        check_json 1 "$name.c"
        same "$(jq .warnings <<<"$output")" "$plain"
        traced check "$name.c" || true
        same "$(started '/cc1", ')" "$runs"
    done
}

@test "an uncaught exception is traced to its line without a second build" {
    one_case
    program '#include <string>\nchar at(int n)\n{\n    return std::string("a").at(n);\n}' 'at(1)'
    check_json 1 main.cpp
    json '.cases[0].diagnosis | test("main.cpp:4")' true
    traced check main.cpp || true
    same "$(started -fsanitize)" 0
}
