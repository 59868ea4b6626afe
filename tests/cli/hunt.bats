#!/usr/bin/env bats
# pegmark hunt with a class. `make bench-hunt` times it on a class of C++ solutions.

load helpers
load hunt

teardown() {
    rm -rf "${open_folder:-}"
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
    public_great13
    hunt 1 --effort 3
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
    json '[.findings[] | [(.full_marks | length), (.students | length)]] | . == (sort | reverse)' true
}

@test "checks in another order are one finding, which leads, and whose one case catches them all" {
    static_build_only
    build pegs SOURCE_FIRST PEGS_FIRST REFUSES MISSPELLS NONE GIVES_UP
    cp class/refuses class/refuses_too
    cp class/refuses class/refuses_as_well
    public_great13
    run -1 pegmark hunt class --effort 1 --time 3000
    same "$(printed | grep -E '^(Finding|  Full|  Losing|  Failing)')" "Finding 1: 2 students, 2 with full marks
  Full marks: pegs_first, source_first
Finding 2: 3 students, 0 with full marks
  Losing points already: refuses, refuses_as_well, refuses_too
Finding 3: 1 student, 0 with full marks
  Failing every case: misspells"
    has 'Also ‹'
    has '1. Enter positions from, jump, and to (e.g. EFG): ‹LKJ›'
    same "$(printed | awk -v RS= -F '\n' '/^Finding/ { print NF }' | tail -n 1)" 4

    hunt 1 --add
    json '.findings[0].merged | map(.expected[7:13]) | [length > 1, unique]' '[true,["Pieces"]]'
    json '.findings[0] | .input as $all | .merged | map(.input[:-2] | inside($all)) | unique' '[true]'
    for student in source_first pegs_first; do
        run -1 pegmark check "class/$student" --format json --case hunt-1
    done
}

@test "written files, stderr and exit codes are judged, and the added cases grade them" {
    mkdir class
    notebook() {
        script "$1" "echo ${2:-Notes}; : >notes.txt
            while read -r word; do
                case \$word in
                    $3
                    quit) exit ;;
                    bad | worse) echo \"no \$word\" >&2; exit 1 ;;
                    *) echo \"\$word\" >>notes.txt ;;
                esac
            done"
    }
    notebook reference
    notebook class/wrong-file '' 'green) echo blue >>notes.txt ;;'
    notebook class/no-file '' 'green) rm notes.txt ;;'
    notebook class/wrong-code '' 'worse) echo no worse >&2; exit 2 ;;'
    notebook class/wrong-complaint '' 'worse) echo never >&2; exit 1 ;;'
    notebook class/typo-and-file Note 'green) echo blue >>notes.txt ;;'
    # No case grades stderr or the exit code of a run that goes well.
    notebook class/chatty '' 'quit) echo debug >&2; exit 7 ;;'
    echo red >red.txt
    echo 'reference: reference
explore: {steps: [red, green, bad, worse], end: quit}
cases:
  - {name: a, input: "red\nquit", expect: Notes, output_files: {notes.txt: red.txt}}
  - {name: b, input: bad, expect_stderr: no bad, exit_code: 1}' >cases.yaml
    hunt 1 --add
    found chatty length 0
    found wrong-file 'map([.steps, .source, .actual, .students])' \
        '[[["green"],"notes.txt","blue",["typo-and-file","wrong-file"]]]'
    found no-file 'map(.diagnosis)' '["The program did not write the file notes.txt."]'
    found wrong-code 'map([.steps, .verdict, (.diagnosis | test("2.*1"))])' '[[["worse"],"wrong-exit",true]]'
    found wrong-complaint 'map([.source, .expected, .actual])' '[["stderr","no worse","never"]]'
    for student in wrong-file no-file wrong-code wrong-complaint; do
        run -1 pegmark check "class/$student"
    done
    run -0 pegmark check class/chatty
}

@test "free prompts are no finding, but a question that is not asked again is" {
    cp -r "$ROOT"/cases/pyramid/* .
    mv samples class
    sed -i '/asks again/,$d' cases.yaml
    echo 'explore: {steps: [2, 9]}' >>cases.yaml
    hunt 1 --add
    json '.findings | map([.input, .full_marks, .students])' '[["9\n2\n",["wrong"],["wrong"]]]'
    run -0 pegmark check class/right.c
    run -1 pegmark check class/wrong.c
}

@test "a leak is a finding where the suite checks memory" {
    static_build_only
    mkdir class
    echo '#include <stdio.h>
        #include <stdlib.h>
        int main(void) { int n = 0, *p = malloc(4); scanf("%d", &n); if (n != 7) free(p); p = 0; puts("ok"); }' \
        >class/leaks.c
    sed 's/if (n != 7) //' class/leaks.c >reference.c
    echo '{reference: reference.c, memory_check: true, explore: {steps: [1, 7]},
        cases: [{name: a, input: 1, expect: ok}]}' >cases.yaml
    hunt 1
    json '.findings | map([.input, .verdict, (.diagnosis | contains("leaks.c:3"))])' '[["7\n","memory-error",true]]'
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
    use_static_build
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

@test "both mistakes of a student are shown, though nobody else has either" {
    static_build_only
    calculator TWO
    hunt 1
    json '[.findings[] | ., .merged[] | .input | scan("[-/]")] | unique' '["-","/"]'
}

@test "a state that chance would not reach is reached by following new replies" {
    static_build_only
    build lock STAYS_SHUT
    echo '{reference: reference, explore: {steps: ["{a..h}"]},
        cases: [{name: nothing, expect: shut}]}' >cases.yaml
    hunt 1 --effort 20
    json '.findings | map([(.input | gsub("\n"; "")), .expected])' '[["hcbfgadehb","open"]]'
}

@test "without explore, inputs come from the cases, and a checker accepts other right answers" {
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

@test "when time runs out, the last of a class has been searched like the first" {
    static_build_only
    mkdir class
    echo 'int main(void) { int n; __builtin_scanf("%d", &n); __builtin_printf("%d\n", n); }' >model.c
    printf 'reference: model.c\ncases: [{name: five, input: "5", expect: "5"}]\n' >cases.yaml
    printf 'explore: {inputs: ["{10..9999}"]}\n' >>cases.yaml
    for n in {10..25}; do
        sed "s/int n;/int n = $n, usleep(unsigned); usleep(50000);/" model.c >"class/$n.c"
    done
    echo 'int main(void) { __builtin_puts("5"); }' >class/last.c
    local core
    core=$(taskset --cpu-list --pid $$ | grep -oE '[0-9]+$')
    run -1 --separate-stderr taskset --cpu-list "$core" "$PEGMARK" hunt class --effort 5 --time 6 --format json
    json '[.cut_short, .findings[].students]' '[true,["last"]]'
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
    run -2 pegmark hunt class --suite "$ROOT/cases/guess/cases.yaml"
    has "no new input can be tried"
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
