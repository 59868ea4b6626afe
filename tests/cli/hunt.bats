#!/usr/bin/env bats
# pegmark hunt. `make bench-hunt` times it on a class of C++ solutions.

load helpers

teardown() {
    rm -rf "${open_folder:-}"
}

# build FIXTURE MISTAKE...: an executable in class/ for each mistake, and `reference` without any.
build() {
    local source=$ROOT/tests/fixtures/hunt/$1.c mistake
    mkdir -p class
    gcc -w -DMISTAKE=NONE -o reference "$source"
    for mistake in "${@:2}"; do
        gcc -w -DMISTAKE="$mistake" -o "class/${mistake,,}" "$source"
    done
}

calculator() {
    build calculator "$@"
    cat >cases.yaml <<'END'
# Kept by --add.
reference: reference
limits: {time: 0.2s}
explore: {steps: ["{0..9}", "{+,-,/}", print, clear], end: quit}
cases:
  - {name: sum, input: 1 2 + print quit, expect: "Calculator\n= 3"}
END
}

# hunt STATUS ARGUMENT...: a small search with time to spare, so that a busy host finds the same.
hunt() {
    run "-$1" --separate-stderr pegmark hunt class --effort 1 --time 3000 --format json "${@:2}"
}

# found STUDENT FILTER EXPECTED: the filter gets the student's findings, each with its `steps`.
found() {
    json "[.findings[] | select(.students | index(\"$1\")) | .steps = (.input | split(\"\\n\")[:-2])]
        | $2" "$3"
}

@test "eight kinds of mistake in Great 13 are found and shrunk, and a correct program is left alone" {
    static_build_only
    build pegs NONE REFUSES MISPLACES BENDS SWAPS COUNTS_ERRORS WINS_ON_RIM KEEPS_COUNT CRASHES TWO
    hunt 1 --effort 3 --suite "$GREAT13"
    json '[.cut_short, .searched]' '[false,10]'
    found none length 0
    found refuses 'map([.steps, .students])' '[[["LKJ"],["refuses","two"]]]'
    found misplaces 'map(.steps[-1])' '["JFB"]'
    found bends 'map([.steps[-1], .full_marks])' '[["DCF",["bends"]]]'
    found swaps 'map([.expected, .actual] | map(.[7:13])) | unique' '[["Source","Must j"]]'
    found counts_errors 'map([(.steps | length), .students])' '[[1,["counts_errors","two"]]]'
    found wins_on_rim 'map([(.steps | length), .steps[-1][2:]])' '[[11,"G"]]'
    found keeps_count 'map(.steps | length < 16 and index("R") != null)' '[true]'
    found crashes 'map([.input, .verdict])' '[["e f g\nX\n","crash"]]'
    json '[.findings[].students | length] | . == (sort | reverse)' true
}

@test "a calculator's mistakes are found behind one another, without input that the reference fails on" {
    calculator NONE BACKWARDS TWO SHALLOW MISSPELLS
    hunt 1 --seed 7
    found none length 0
    found backwards 'map([.steps[2:], .students])' '[[["-","print"],["backwards","misspells","two"]]]'
    found two 'map(.steps[2]) | sort' '["-","/"]'
    found shallow 'any(.steps | length == 6)' true
    found misspells 'map(select(.steps == []) | .actual)' '["Calculater"]'
    printed | jq --raw-output '.findings[].input | gsub("\n"; " ")' | while read -r input; do
        ./reference <<<"$input"
    done

    # The same seed finds the same on one core, and --add turns that into hidden cases.
    [[ $PEGMARK == "$ROOT/build/pegmark" ]] || return 0
    local findings core
    findings=$(printed | jq --compact-output .findings)
    core=$(taskset --cpu-list --pid $$ | grep -oE '[0-9]+$')
    run -1 taskset --cpu-list "$core" "$PEGMARK" hunt class --effort 1 --time 3000 --format json --seed 7 --add
    json .findings "$findings"
    grep -q '^# Kept by --add' cases.yaml
    run -1 grep hunt-1 cases.yaml
    run -0 pegmark check class/none --format json
    json '[.cases[1:][] | [.hidden, .max_score]] | unique' '[[true,0]]'
    for student in backwards two shallow; do
        run pegmark check "class/$student" --format json
        json '[.score, any(.cases[]; .verdict == "wrong-output")]' '[1,true]'
    done
}

@test "a state that chance would not reach is reached by following new replies" {
    static_build_only
    build lock STAYS_SHUT
    echo '{reference: reference, explore: {steps: ["{a..h}"]},
        cases: [{name: nothing, expect: shut}]}' >cases.yaml
    hunt 1 --effort 4
    json '.findings | map([(.input | gsub("\n"; "")), .expected])' '[["hcbfgadehb","open"]]'
}

@test "without explore, steps come from the cases, and a checker accepts other right answers" {
    static_build_only
    mkdir class
    # The task: for each number, print any larger one.
    for program in 'reference n + 1' 'class/other n + 5' 'class/doubles 2 * n'; do
        echo "#include <stdio.h>
            int main() { for (int n; scanf(\"%d\", &n) == 1;) printf(\"%d\\n\", ${program#* }); }" |
            gcc -x c -o "${program%% *}" -
    done
    cat >checker.c <<'END'
#include <stdio.h>
int main(int argc, char **argv) {
    FILE *input = fopen(argv[1], "r");
    for (int n, answer; fscanf(input, "%d", &n) == 1;)
        if (scanf("%d", &answer) != 1 || answer <= n)
            return 43;
    return 42;
}
END
    echo 'reference: reference
cases:
  - {name: a, input: 3 0 7, checker: checker.c}
  - {name: b, input: 4 9, checker: checker.c}' >cases.yaml
    hunt 1 --add
    json '.findings | map([.input, .students, .actual])' '[["0\n",["doubles"],"0\n"]]'
    run -0 pegmark check class/other --format json
    json '[.cases[] | .name + ":" + .verdict]' '["a:pass","b:pass","hunt-1:pass"]'

    run -1 pegmark hunt class --effort 1 --time 3000 --add
    has "The checker rejects the output."
    has "nothing was added"
}

@test "a checker's reason is one finding, whichever input it quotes" {
    mkdir class
    script reference 'while read -r word; do echo "$word"; done'
    script class/mute true
    script checker 'read -r word <"$1" || exit 42; read -r _ && exit 42
        echo "No answer to \"$word\"." >"$3/teammessage.txt"; exit 43'
    echo 'reference: reference
checker: checker
explore: {steps: [red, green, blue]}
cases: [{name: a, input: red}]' >cases.yaml
    hunt 1
    json '.findings | map(.students)' '[["mute"]]'
}

@test "an endless loop is a finding, and a program that does not build is named" {
    static_build_only
    calculator HANGS
    echo 'int main( {' >class/broken.c
    hunt 1
    found hangs 'map([.verdict, .steps[-1]])' '[["timeout","+"]]'
    json .notes '["broken was not searched: there is no program that builds"]'
}

@test "a search that runs out of time says so, and leaves no files behind" {
    calculator NONE
    mkdir scratch
    TMPDIR=$PWD/scratch run -0 pegmark hunt class --time 0.001
    has "cut short by --time 0.001"
    has "0 findings in 1 submission"
    same "$(ls -A scratch)" ""
}

@test "what cannot be hunted is refused with the cause" {
    calculator NONE
    for option in --seed=-1 --seed=x --effort=0 --time=0 --time=nan --time=5s; do
        run -2 pegmark hunt class "$option"
        has "${option%=*} cannot be"
    done
    echo '{cases: [{name: a, input: a, expect: b}]}' >cases.yaml
    run -2 pegmark hunt class
    has "names no reference"
    echo '{reference: reference, cases: [{name: a, expect: b}]}' >cases.yaml
    run -2 pegmark hunt class
    has "nothing to type"
}

@test "a host that cannot protect the suite is refused without --no-sandbox" {
    # Here any user may read it.
    open_folder=$(mktemp -d)
    cd "$open_folder" || return
    calculator NONE
    chmod -R a+rX .
    run ! "$PROGRAMS/without" namespaces,landlock "$PEGMARK" hunt class --time 0.001
    has "--no-sandbox"
    run -0 "$PROGRAMS/without" namespaces,landlock "$PEGMARK" hunt class --time 0.001 --no-sandbox
}
