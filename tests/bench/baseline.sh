#!/usr/bin/env bash
# Grades as instructors do without pegmark: the compiler, timeout and diff, with no sandbox.
# Usage: baseline.sh grade|floor CASES_FOLDER SOURCE
# "grade" prints the number of cases passed. "floor" only compiles and runs, and checks nothing.
set -u
PATH=/usr/local/bin:/usr/bin:/bin
mode=$1 cases=$2 source=$3

built=$(mktemp -d)
trap 'rm -rf "$built"' EXIT
run=("$built/program")
limit=(timeout 2)
header=
passed=0

if [[ -f $cases/tests.cpp ]]; then
    flock "$cases" make --silent --directory="$cases" tests.o
    g++ -I"$cases" -o "$built/program" "$cases/tests.o" "$source" -lgtest -lgtest_main
else
    case $source in
    *.cpp) g++ -o "$built/program" "$source" && header='     Board    Position' ;;
    *.c) gcc -o "$built/program" "$source" -lm ;;
    *.java) javac -d "$built" "$source" && run=(java -cp "$built" Main) ;;
    *.py) run=(python3 "$source") ;;
    esac
fi || exit

if [[ $mode == floor ]]; then
    limit=()
    ulimit -t 2
fi
if [[ -f $cases/tests.cpp ]]; then
    for test in $("${run[@]}" --gtest_list_tests | sed -n 's/^  //p'); do
        "${limit[@]}" "${run[@]}" --gtest_filter="*.$test" >/dev/null && ((passed++))
    done
else
    # The input of a function case is the code that calls it.
    [[ -f $cases/calls ]] && run=(python3 -c 'import sys; exec(open(sys.argv[1]).read() + sys.stdin.read())' "$source")
    for input in "$cases"/*.in; do
        if [[ $mode == floor ]]; then
            "${run[@]}" <"$input" >/dev/null
        else
            output=$("${limit[@]}" "${run[@]}" <"$input")
            diff -Z - "${input%.in}.ans" <<<"$header${output#*"$header"}" >/dev/null && ((passed++))
        fi
    done
fi 2>/dev/null
echo "$passed"
