#!/usr/bin/env bats
# Each tier of the sandbox, as root and unprivileged. Every guard has a control: the same attempt,
# by the same user, succeeds outside the sandbox.

load helpers

# Everything is copied to a folder that the unprivileged user can reach.
setup() {
    world=$(mktemp -d)
    mark=pegmark-test-${world##*.}
    chmod 755 "$world"
    cd "$world" || return
    cp "$PEGMARK" "$PROGRAMS"/{attempt,ordinary,without,listen} .
    mkdir -m 700 course
    echo 'char marker[] = "s3cret";' >course/secret
    echo text >course/victim
    export XDG_CACHE_HOME=$world/course/cache
}

teardown() {
    [[ -z ${listener:-} ]] || kill "$listener"
    [[ -z ${memory:-} ]] || ipcrm --shmem-id "$memory"
    rm -rf "$world" {/tmp,/dev/shm}/"$mark"
}

# tier root|user LAYERS_THAT_THE_HOST_LACKS
tier() {
    as=()
    if [[ $1 == root ]]; then
        ((EUID == 0)) || skip "needs root"
    elif ((EUID == 0)); then
        chown -R 65534:65534 "$world"
        as=(setpriv --reuid 65534 --regid 65534 --clear-groups)
    fi
    grader=("${as[@]}" ./without "$2" ./pegmark)
    local isolation layer
    isolation=$("${grader[@]}" doctor --format json | jq .isolation)
    for layer in namespaces landlock seccomp; do
        if [[ $2 == *$layer* ]]; then
            same "$(jq ".$layer" <<<"$isolation")" false
        elif [[ $(jq ".$layer" <<<"$isolation") == false ]]; then
            skip "this host has no $layer"
        fi
    done
    echo "cases:" >course/cases.yaml
}

add_attempt() {
    echo "  - {name: '$2 $3 $RANDOM', args: [$2, '$3'], input: '', expect: '$1'${4:+, $4}}" \
        >>course/cases.yaml
}

# guard WHAT TARGET [KEYS]
guard() {
    same "$1 $2: $(MARKED=1 "${as[@]}" ./attempt "$1" "$2" 7<course/secret)" "$1 $2: allowed"
    add_attempt denied "$@"
}

# What one case leaves in a place, the next must not find.
guard_passing_on() {
    add_attempt '{{allowed|denied}}' write "$1" 'compare: {patterns: true}'
    same "$("${as[@]}" ./attempt write "$1")" allowed
    guard read "$1"
    rm "$1"
}

guard_secrets() {
    guard read "$world/course/secret"
    guard read "$world/course/cases.yaml"
    guard list "$world/course"
    guard write "$world/course/new"
    guard truncate "$world/course/victim"
    guard chmod "$world/course/victim"
    guard chmod-link "$world/course/victim"
    guard link "$world/course/secret"
    guard_passing_on "/tmp/$mark"
    guard_passing_on "/dev/shm/$mark"
}

guard_the_rest() {
    "${as[@]}" ./listen "$world/socket" >port 3>&- &
    listener=$!
    eventually test -s port
    guard tcp "$(<port)"
    guard unix "$world/socket"
    guard signal "$listener"
    guard prlimit "$listener"
    memory=$("${as[@]}" ipcmk --shmem 4096 --mode 600 | grep -oE '[0-9]+$')
    guard attach "$memory" 'limits: {processes: 2}'
    guard descriptors 255
    guard variable MARKED
    guard fork 1
    guard_passing_on "$mark"
    add_attempt allowed write scratch-file
    add_attempt allowed linger "$mark" 'limits: {processes: 2}'
}

guard_process_count() {
    guard fork 4 'limits: {processes: 4}'
    add_attempt allowed fork 3 'limits: {processes: 4}'
}

all_attempts_end_as_expected() {
    MARKED=1 run -0 "${grader[@]}" check --suite course/cases.yaml attempt 7<course/secret
    run -1 pgrep -f "linger $mark"
}

# The controls are plain gcc, and a link that leads somewhere.
the_compiler_cannot_read_secrets() {
    local include="#include \"$world/course/secret\""
    local incbin="__asm__(\".data; marker: .incbin \\\"$world/course/secret\\\"; .byte 0; .text\");"
    local main='int puts(const char *); extern char marker[]; int main(void) { puts(marker); }'
    mkdir sample
    ln -s "$world/course/secret" sample/link.h
    echo "cases: [{name: only, input: '', expect: x}]" >course/cases.yaml
    for trick in "$include" "$incbin" '#include "link.h"'; do
        printf '%s\n' "$trick" "$main" >sample/main.c
        gcc -o control sample/main.c
        [[ $(./control) == *s3cret* ]]
        run -1 "${grader[@]}" check --suite course/cases.yaml --format json sample
        json '.cases[0].verdict' build-failed
        lacks s3cret
    done
}

ordinary_programs_work() {
    local deed
    echo "cases:" >course/cases.yaml
    for deed in copy move tmpfile user; do
        echo "  - {name: $deed, args: [$deed], expect: ok}"
    done >>course/cases.yaml
    for deed in {system-v,posix}{,}; do
        echo "  - {name: $deed $RANDOM, args: [$deed], expect: ok, limits: {processes: 2}}"
    done >>course/cases.yaml
    run -0 "${grader[@]}" check --suite course/cases.yaml ordinary

    echo 'import getpass, numpy, shutil
open("a", "w").close(); shutil.copy2("a", "b")
print(getpass.getuser(), numpy.ones(3).sum())' >main.py
    echo 'cases: [{name: python, expect: student 3.0}]' >course/cases.yaml
    run -0 "${grader[@]}" check --suite course/cases.yaml main.py

    echo 'int puts(const char *); int main(void) { puts("ok"); }' >main.c
    echo 'build: {command: gcc main.c -o maker && ./maker >made}
run: cat made
cases: [{name: built, expect: ok}]' >course/cases.yaml
    run -0 "${grader[@]}" check --suite course/cases.yaml main.c
}

other_kinds_of_case_work() {
    for example in pyramid guess; do
        cp -r "$ROOT/cases/$example" .
        run -0 "${grader[@]}" check --suite "$example/cases.yaml" "$example/samples/right.c"
    done
    script to-device 'echo ok >/dev/stdout'
    echo 'cases: [{name: terminal, expect: ok, compare: {prompts: ignore}}]' >course/cases.yaml
    run -0 "${grader[@]}" check --suite course/cases.yaml to-device
    printf 'import main\ndef test_sum():\n    assert main.numpy.ones(2).sum() == 2\n' >course/test_main.py
    echo 'cases: [{name: unit, test: test_sum, build: {files: [test_main.py]}}]' >course/cases.yaml
    run -0 "${grader[@]}" check --suite course/cases.yaml main.py
}

# The search for leaks may trace its own program, and nothing else.
memory_is_checked() {
    echo 'void *malloc(unsigned long); int main(void) { malloc(1); }' >leak.c
    echo 'cases: [{name: leak, memory_check: true}]' >course/cases.yaml
    run -1 --separate-stderr "${grader[@]}" check --suite course/cases.yaml leak.c --format json
    json '.cases[0].diagnosis | test("leaks memory")' true

    same "$("${as[@]}" ./attempt trace "$listener")" allowed
    cp "$ROOT/tests/programs/attempt.c" .
    echo "build: {flags: [-D_GNU_SOURCE]}
cases: [{name: trace, args: [trace, $listener], expect: denied, memory_check: true}]" >course/cases.yaml
    run -0 "${grader[@]}" check --suite course/cases.yaml attempt.c
}

# One worker runs them all, so each follows others into a sandbox.
students_meet_nothing_of_each_other() {
    local n
    for n in {1..5}; do
        mkdir -p "course/class/$n"
        echo "$n" >"course/class/$n/notes-$n.txt"
        echo "import os
seen = {*os.listdir('../program'), *os.listdir()} - {'.pegmark', 'main.py', 'notes-$n.txt'}
print(seen or 'nothing')
open('left-by-$n', 'w')" >"course/class/$n/main.py"
    done
    echo 'cases: [{name: look, expect: nothing}]' >course/cases.yaml
    run -0 "${grader[@]}" grade --suite course/cases.yaml course/class --out course/results --jobs 1
    same "$(jq -c '[.students[].cases[].verdict] | unique' course/results/results.json)" '["pass"]'
}

everything_is_guarded() {
    guard_secrets
    guard_the_rest
    all_attempts_end_as_expected
    the_compiler_cannot_read_secrets
    ordinary_programs_work
    other_kinds_of_case_work
    memory_is_checked
    students_meet_nothing_of_each_other
}

@test "every layer, as root" {
    tier root nothing
    guard user 0
    guard_process_count
    everything_is_guarded
}

@test "every layer, unprivileged" {
    tier user nothing
    guard_process_count
    everything_is_guarded
}

@test "without Landlock, as root" {
    tier root landlock
    guard user 0
    everything_is_guarded
}

@test "without Landlock, unprivileged" {
    tier user landlock
    add_attempt denied write ../program/new
    add_attempt denied truncate ../program/attempt
    everything_is_guarded
}

@test "without namespaces, as root" {
    tier root namespaces
    guard user 0
    guard_process_count
    everything_is_guarded
}

@test "without namespaces, unprivileged" {
    tier user namespaces
    add_attempt denied write ../program/new
    everything_is_guarded
}

@test "with neither, root runs programs as another user" {
    tier root namespaces,landlock
    guard user 0
    guard_process_count
    everything_is_guarded
}

@test "with neither, an unprivileged check gives a notice and guards what it can" {
    tier user namespaces,landlock
    guard_the_rest
    all_attempts_end_as_expected
    run -0 --separate-stderr "${grader[@]}" check --suite course/cases.yaml attempt
    [[ $stderr == "pegmark: the sandbox is incomplete: "* && $stderr != *$'\n'* ]]
    run -3 "${grader[@]}" check --suite course/cases.yaml attempt --require-sandbox
    run -0 "${grader[@]}" doctor
    has "hidden cases included"
    has "Hidden cases are not safe here"
    ordinary_programs_work
    other_kinds_of_case_work
    memory_is_checked
}

@test "with no layer at all, a program that leaves its session still does not outlive its case" {
    tier user namespaces,landlock,seccomp
    ./attempt linger "$mark" 3>&-
    kill "$(pgrep -f "linger $mark")"
    add_attempt allowed linger "$mark" 'limits: {processes: 2}'
    all_attempts_end_as_expected
}

@test "as root with neither, a suite that others can read is not called protected" {
    tier root namespaces,landlock
    add_attempt allowed read "$world/course/secret"
    chmod 755 course
    run -0 "${grader[@]}" check --suite course/cases.yaml attempt
    has "a program can read course/cases.yaml"
    run -0 "${grader[@]}" doctor --suite course/cases.yaml --format json
    json .secrets_protected false
}

@test "the folder of terminals carries nothing to a later run" {
    tier user nothing
    script sample 'chmod 751 /dev/pts /dev/pts/ptmx 2>/dev/null; stat -c %a /dev/pts /dev/pts/ptmx'
    echo 'cases: [{name: only, expect: "755\n600", compare: {prompts: ignore}}]' >course/cases.yaml
    run -0 "${grader[@]}" check --suite course/cases.yaml sample
}

@test "one student's flood does not hide the next one's use of memory" {
    # A sanitized supervisor is larger than this limit from its start.
    static_build_only
    cp "$PEGMARK" .
    tier user nothing
    mkdir course/class
    for n in {1..6}; do
        if ((n <= 2)); then
            deed='for (int i = 0; i < 3000000; i++) puts("0123456789")'
        else
            deed='static volatile char all[9 << 20]; for (int i = 0; i < 9 << 20; i += 4096) all[i] = 1'
        fi
        echo "int puts(const char *), own$n; int main(void) { $deed; }" >"course/class/$n.c"
    done
    echo 'cases: [{name: only, exit_code: 0, limits: {memory: 8MB, output: 40MB}}]' >course/cases.yaml
    run -0 "${grader[@]}" grade --suite course/cases.yaml course/class --out course/results --jobs 1
    same "$(jq -r '[.students[].cases[].verdict] | join(" ")' course/results/results.json)" \
        "pass pass memory-limit memory-limit memory-limit memory-limit"
}

@test "the scratch folder has a size limit" {
    tier user nothing
    add_attempt allowed fill 20
    add_attempt denied fill 100
    all_attempts_end_as_expected
}

@test "--no-sandbox lets a program see the host's files" {
    tier user nothing
    add_attempt allowed read "$world/course/secret"
    run -1 "${grader[@]}" check --suite course/cases.yaml attempt
    run -0 "${grader[@]}" check --suite course/cases.yaml attempt --no-sandbox
}

@test "an output file that is a link to a secret is not read" {
    tier user namespaces
    script sample "ln -s $world/course/secret out.txt; ln -s $world/course sub; test -L out.txt"
    echo "cases:
  - {name: file, input: '', output_files: {out.txt: secret}, exit_code: 0}
  - {name: folder, input: '', output_files: {sub/secret: secret}}" >course/cases.yaml
    run -1 "${grader[@]}" check --suite course/cases.yaml --format json sample
    json '[.cases[].diagnosis]' \
        '["The program did not write the file out.txt.","The program did not write the file sub/secret."]'
}

nothing_is_running() {
    ! pgrep -f "$mark" >/dev/null
}

killing_pegmark_leaves_nothing() {
    script sample "echo \$PWD; exec sh -c 'sleep 30; :' \"\$1\""
    echo "cases: [{name: only, input: '', args: [$mark], expect: x, limits: {time: 30s}}]" \
        >course/cases.yaml
    "${grader[@]}" check --suite course/cases.yaml sample 3>&- &
    local checking=$! program folder
    eventually pgrep -f "sleep 30; : $mark"
    program=$(pgrep -of "sleep 30; : $mark")
    folder=$(tr '\0' '\n' <"/proc/$program/environ" | sed -n 's/^HOME=//p')
    [[ $folder == */work ]]
    kill -KILL "$checking"
    eventually nothing_is_running
    eventually test ! -e "${folder%/work}"
}

@test "when pegmark is killed, its programs end" {
    tier user nothing
    killing_pegmark_leaves_nothing
}

@test "when pegmark is killed without namespaces, its programs end and their folder goes" {
    tier user namespaces
    killing_pegmark_leaves_nothing
}
