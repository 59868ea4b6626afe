#!/usr/bin/env bats
# pegmark hunt without a class. `make bench-hunt` measures it on the Great 13 reference.

load helpers
load hunt

# hunt STATUS ARGUMENT...: a small search with time to spare, so that a busy host finds the same.
hunt() {
    run "-$1" --separate-stderr pegmark hunt --effort 1 --time 3000 --format json "${@:2}"
}

# account FILE: a suite for that reference, whose one case never overdraws or fills the account.
account() {
    cp "$FIXTURES/$1" .
    cat >cases.yaml <<END
reference: $1
explore: {steps: ["{in,out} {1,4,5}"], end: quit}
cases:
  - {name: one, input: "in 5\nout 1\nquit", expect: "> Balance 5\n> Balance 4\n> Bye"}
END
}

# Each change that the last hunt reported is made again, and must now fail a case.
changes_are_caught() {
    local line before after indent source count=0
    source=$(printed | jq --raw-output '.findings[0].changes[0].file')
    mkdir changed
    while read -r line && read -r before && read -r after; do
        sed -n "${line}p" "$source" | grep -qF -- "$before"
        indent=$(sed -n "${line}s/[^ ].*//p" "$source")
        { head -n $((line - 1)) "$source" && echo "$indent$after" && tail -n +$((line + 1)) "$source"; } \
            >"changed/$source"
        run -1 pegmark check changed --format json
        json '[.cases[0].verdict, any(.cases[1:][]; .verdict != "pass")]' '["pass",true]'
        count=$((count + 1))
    done < <(printed | jq --raw-output '.findings[].changes[] | .line, .before, .after')
    ((count > 0))
}

@test "a miss is a changed line with a short input, and --add leaves none" {
    account account.cpp
    run -1 pegmark hunt --effort 3 --time 3000
    has "  account.cpp:15 │ balance += amount;
         becomes │ balance = amount;
  Input ‹in 4› ‹in 1› ‹quit›
    ‹typed›  2 │ > ‹in 1›
    expected   │ > Balance 5
    printed  2 │ > Balance 1"
    has "The suite catches 18 of 29 planted mistakes. It misses 10, and 1 made no difference"
    has "account.cpp: 11"
    use_static_build

    hunt 1 --effort 3 --add
    json '[.mutants.found == ([.findings[].changes[]] | length), (.added | length < 5)]' '[true,true]'
    changes_are_caught
    hunt 0 --effort 3 --add
    json '[.mutants, .added, .same[].after]' '[{"made":29,"caught":28,"found":0,"same":1},[],"int amount = 1;"]'
}

@test "mistakes are planted in Python" {
    static_build_only
    account account.py
    hunt 1 --add
    json '.mutants | [.made, .caught + .found + .same, .caught > 0]' '[12,12,true]'
    json '.notes[0]' "12 of 33 possible changes were tried. A larger --effort tries more, and another --seed others."
    changes_are_caught
}

@test "mistakes are planted in Java, and counted even where there is nothing to type" {
    static_build_only
    echo 'public class Sign { public static void main(String[] args) {
        System.out.println(args.length < 1); } }' >Sign.java
    echo '{reference: Sign.java, cases: [{name: none, expect: "true"}]}' >cases.yaml
    run -0 pegmark hunt
    has "nothing to type"
    has "The suite catches 2 of 4 planted mistakes"
    has "becomes │ System.out.println(args.length <= 1); } }"
    has "becomes │ System.out.println(args.length < 2); } }"
}

@test "unit tests are tried on the planted mistakes" {
    static_build_only
    echo 'def double(n): return n + n' >twice.py
    printf 'from twice import double\ndef test_zero(): assert double(0) == 0\n' >test_twice.py
    echo '{reference: twice.py, required_files: [twice.py],
        cases: [{name: zero, build: {files: [test_twice.py]}, test: test_zero}]}' >cases.yaml
    hunt 0
    json '[.mutants.caught, .same[].after]' '[0,"def double(n): return n - n"]'
    sed -i 's/(0) == 0/(2) == 4/' test_twice.py
    hunt 0
    json .mutants '{"made":1,"caught":1,"found":0,"same":0}'
}

@test "an executable gets cases that cover it, and they keep out of dead ends" {
    static_build_only
    local wrong=(REFUSES MISPLACES SWAPS PEGS_FIRST COUNTS_ERRORS WINS_ON_RIM KEEPS_COUNT CRASHES)
    build pegs GIVES_UP "${wrong[@]}"
    public_great13
    hunt 0 --effort 8 --add
    json '[.mutants.made, (.added | length <= 20)]' '[0,true]'
    has "No mistake could be planted, since reference has no source"
    run -0 pegmark grade class
    same "$(jq --raw-output '.students[] | select(all(.cases[7:][]; .verdict == "pass")) | .student' \
        results/results.json)" gives_up

    hunt 0 --effort 8 --add
    json .added '[]'
}

@test "a reference that reads all its input before it prompts gets the same cases" {
    build pegs READS_AHEAD
    public_great13
    hunt 0 --effort 3
    local by_terminal
    by_terminal=$(printed | jq --compact-output .proposed)
    cp class/reads_ahead reference
    hunt 0 --effort 3
    json .proposed "$by_terminal"
    json '.proposed | length > 2' true
}

@test "a reference that reads all its input and has no prompt is covered too" {
    static_build_only
    script reference 'for word in $(cat); do
        case $word in
            open) echo opened; open=1 ;;
            take) [ "$open" ] && echo taken && exit; echo locked ;;
        esac
    done; echo left'
    echo '{reference: reference, explore: {steps: [open, take]}, cases: [{name: a, expect: left}]}' >cases.yaml
    hunt 0 --add
    same "$(cat hidden/* | sort -u | xargs)" "locked opened taken"
    json 'any(.proposed[].input; test("open\ntake\n$"))' true
}

@test "a mistake that covering misses gets a case of its own, on any number of cores" {
    static_build_only
    cat >count.c <<'END'
#include <stdio.h>
int main(void) {
    int count = 0;
    for (char key; scanf(" %c", &key) == 1;)
        printf("%d\n", key == 'c' ? count = 0 : count < 9 ? ++count : count);
}
END
    echo '{reference: count.c, explore: {steps: [u, c]}, cases: [{name: a, input: u u c, expect: "1\n2\n0"}]}' >cases.yaml
    hunt 1 --effort 2
    local first=$output core
    core=$(taskset --cpu-list --pid $$ | grep -oE '[0-9]+$')
    run -1 taskset --cpu-list "$core" "$PEGMARK" hunt --effort 2 --time 3000 --format json
    same "$output" "$first"
    hunt 1 --effort 2 --add
    json '[.proposed[].description | select(startswith("catches"))] | length' 1
    changes_are_caught
}

@test "a reference that reads a fixed amount gets no input that runs out" {
    static_build_only
    cat >larger.c <<'END'
#include <stdio.h>
int main(void) {
    static int a, b;
    scanf("%d %d", &a, &b);
    puts(a > b ? "first" : a == b ? "neither" : "second");
}
END
    echo '{reference: larger.c, explore: {steps: ["{1..3}"]}, cases: [{name: a, input: 2 1, expect: first}]}' >cases.yaml
    hunt 1 --effort 2 --add
    json '[.findings[], .proposed[] | .input | split("\n") | length - 1] | unique' '[2]'
    same "$(cat hidden/* | sort -u | grep -v first | xargs)" "neither second"
}

@test "neither the instructor's own files nor unused ones are changed" {
    static_build_only
    mkdir solution
    echo 'int twice(int n) { return n + n; }' >solution/twice.c
    echo 'int thrice(int n) { return n + n + n; }' >solution/thrice.c
    echo '#include <stdio.h>
        int twice(int); int main(void) { int n; scanf("%d", &n); printf("%d\n", twice(n)); }' |
        tee driver.c >solution/driver.c
    echo '{reference: solution, build: {files: [driver.c]}, explore: {steps: [0, 3]},
        cases: [{name: a, input: 0, expect: 0}]}' >cases.yaml
    hunt 1
    json '[.mutants.made, (.findings[] | .input, .changes[].after)]' '[1,"3\n","int twice(int n) { return n - n; }"]'
}

@test "a reference that fails a case, or is not steady, is named as the cause" {
    account account.py
    sed -i 's/Balance 4/Balance 3/' cases.yaml
    run -2 pegmark hunt
    has "the reference fails case one"

    script reference 'read -r _ && od -An -N8 -x /dev/urandom; echo done'
    echo '{reference: reference, explore: {steps: [roll]}, cases: [{name: a, expect: done}]}' >cases.yaml
    run -0 pegmark hunt --effort 1 --add
    has "the reference answers them differently each time"
    has "nothing was added"
}

@test "a hunt that runs out of time says so, and leaves no files behind" {
    account account.py
    mkdir scratch
    TMPDIR=$PWD/scratch run -0 pegmark hunt --time 0.001
    has "cut short by --time 0.001"
    same "$(ls -A scratch)" ""
}
