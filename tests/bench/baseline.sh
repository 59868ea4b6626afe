#!/usr/bin/env bash
# Grades as instructors do without pegmark: g++, timeout and diff, with no sandbox.
# Usage: baseline.sh CASES_FOLDER SOURCE. Prints the number of cases passed.
set -u

program=$(mktemp)
trap 'rm -f "$program"' EXIT
g++ -o "$program" "$2" || exit

header='     Board    Position'
passed=0
for input in "$1"/*.in; do
    output=$(timeout 2 "$program" <"$input")
    diff -Z - "${input%.in}.ans" <<<"$header${output#*"$header"}" >/dev/null && ((passed++))
done
echo "$passed"
