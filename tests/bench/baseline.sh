#!/usr/bin/env bash
# Grades as instructors do without pegmark: the compiler, timeout and diff, with no sandbox.
# Usage: baseline.sh CASES_FOLDER SOURCE. Prints the number of cases passed.
set -u
PATH=/usr/local/bin:/usr/bin:/bin

built=$(mktemp -d)
trap 'rm -rf "$built"' EXIT
passed=0

if [[ -f $1/tests.cpp ]]; then
    g++ -I"$1" -o "$built/program" "$1/tests.cpp" "$2" -lgtest -lgtest_main || exit
    for test in $("$built/program" --gtest_list_tests | sed -n 's/^  //p'); do
        timeout 2 "$built/program" --gtest_filter="*.$test" >/dev/null && ((passed++))
    done
    echo "$passed"
    exit
fi

run=("$built/program")
header=
case $2 in
*.cpp) g++ -o "$built/program" "$2" && header='     Board    Position' ;;
*.c) gcc -o "$built/program" "$2" ;;
*.java) javac -d "$built" "$2" && run=(java -cp "$built" Main) ;;
*.py) run=(python3 "$2") ;;
esac || exit

for input in "$1"/*.in; do
    output=$(timeout 2 "${run[@]}" <"$input")
    diff -Z - "${input%.in}.ans" <<<"$header${output#*"$header"}" >/dev/null && ((passed++))
done
echo "$passed"
