# shellcheck shell=bash
# A small suite and class for the tests of `pegmark grade`.

# student PATH ANSWER: a program that reads n and prints the shell word ANSWER.
student() {
    mkdir -p "$(dirname "$1")"
    printf '#!/bin/sh\nread n\necho %s\n' "$2" >"$1"
}

# Three students, with 10, 3 and 0 of 10 points.
# shellcheck disable=SC2016 # The programs expand these.
small_class() {
    cat >cases.yaml <<'YAML'
name: Doubling
cases:
  - {name: two, points: 3, input: 2, expect: "4\n"}
  - {name: secret, points: 7, hidden: true, input: 40404, expect: "80808\n"}
YAML
    student class/student-a '$((n * 2))'
    student class/student-b '$((n * n))'
    student class/student-c nothing
}

# scores EXPECTED [FOLDER]: "id=score" for each student in results.json.
scores() {
    same "$(jq -r '[.students[] | "\(.student)=\(.score)"] | join(" ")' "${2:-results}/results.json")" "$1"
}

# The reports in a results folder, as one digest.
reports() {
    (cd "${1:-results}" && find . -name '.?*' -prune -o -type f -print0 | sort -z |
        xargs -0 sha256sum | sha256sum)
}

# Each entry of the store with its inode and time, which change when work is done again.
stored() {
    find "${1:-results}/.store" -type f -printf '%p %i %T@\n' | sort
}
