#!/usr/bin/env bats
# Precompiled headers and the other shortcuts change nothing but the time. Plain g++ is the judge.

load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    export WARM=$BATS_FILE_TMPDIR/cache
    [[ $PEGMARK == "$ROOT/build/pegmark" ]] || return 0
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
        same "$(jq -r .build_message <<<"$output" | head -n 20)" "$(head -n 20 plain.txt)"
    fi
}

@test "the header is made once, and is offered to the compiler" {
    same "$(find "$WARM" -name '*.gch' | wc -l)" 1
    one_case
    program '#include <iostream>\n#if __has_include("../shared-files/all.hpp.gch")\n#define WORD "ok"\n#endif' \
        'std::cout << WORD'
    check_json 0 main.cpp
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

@test "a submission cannot write to the cache" {
    before=$(find "$WARM" -type f -name 'all.*' -exec cksum {} + | sort)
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
    XDG_CACHE_HOME=/dev/null/cache run -0 pegmark grade class --out without
    XDG_CACHE_HOME=$PWD/cache run -0 pegmark grade class --out with --jobs 1
    same "$(cat cache/pegmark/headers/*/all.hpp | grep -c vector)" 1
    ls cache/pegmark/headers/*/javac.jsa
    diff -r with/feedback without/feedback
    grep -q "not a member of" with/feedback/without-vector.txt
    grep -q SyntaxError with/feedback/wrong.txt
    run ! grep -rE "hashCode|setw" cache --include='*.hpp' --include='*.java'
}
