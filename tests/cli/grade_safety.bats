#!/usr/bin/env bats
# `pegmark grade`: nothing is lost, whatever goes wrong.
# shellcheck disable=SC2016 # Other shells expand what is in single quotes.

load helpers
load class

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    small_class
}

teardown() {
    [[ -z ${public-} ]] || rm -rf "$public"
}

descendants() {
    local child
    for child in $(pgrep -P "$1"); do
        echo "$child"
        descendants "$child"
    done
}

# Whether a student's `sleep` runs below the process $1. Sets `family` to all that is below it.
is_sleeping() {
    family=$(descendants "$1" | paste -sd,)
    [[ $family ]] && ps -o comm= -p "$family" | grep -qx sleep
}

family_is_gone() {
    ! ps -o stat= -p "$family" | grep -qv Z
}

# Starts a grader that stays busy with one student, and sets `grader` to its process id.
start_slow_grader() {
    echo 'limits: {time: 60s}' >>cases.yaml
    printf '#!/bin/sh\nexec sleep 100\n' >class/student-slow
    # Job control gives it a process group, and leaves Ctrl-C's signal at its default.
    set -m
    env --default-signal=INT "$PEGMARK" grade class --jobs 2 "$@" >/dev/null 3>&- &
    grader=$!
    set +m
    eventually is_sleeping $grader
}

@test "students are dropped only with --replace, and their feedback goes with them" {
    echo student-c,2 >adjust.csv
    pegmark grade class --adjust adjust.csv
    before=$(reports)
    mv class/student-c .
    run -2 pegmark grade class
    has "(student-c)"
    same "$(reports)" "$before"

    touch results/feedback/my-notes.txt
    run -0 pegmark grade class --replace
    has "Kept, but not counted: student-c, adjustment"
    same "$(cd results/feedback && echo *)" "my-notes.txt student-a.txt student-b.txt"
    mv student-c class
    pegmark grade class
    scores "student-a=10 student-b=3 student-c=2"
}

@test "another assignment does not overwrite these grades, nor inherit their adjustments" {
    echo student-c,2 >adjust.csv
    pegmark grade class --adjust adjust.csv
    echo '{name: Squares, cases: [{name: three, input: 3, expect: 9}]}' >cases.yaml
    run -2 pegmark grade class
    has 'another suite, "Doubling"'
    pegmark grade class --replace
    pegmark grade class
    scores "student-a=0 student-b=1 student-c=0"
}

@test "nothing is published where the reference fails a case, unless it is not at hand" {
    echo 'reference: solution' >>cases.yaml
    pegmark grade class
    before=$(reports)
    student solution '$((n * n))'
    student class/student-c '$((n * 2))'
    run -2 pegmark grade class
    has "the reference solution fails case secret on this machine"
    same "$(reports)" "$before"
    student solution '$((n * 2))'
    pegmark grade class
    scores "student-a=10 student-b=3 student-c=10"
}

@test "results of a newer format, or damaged ones, are left alone" {
    mkdir results
    echo '{"format": 2, "students": {}}' >results/results.json
    run -2 pegmark grade class --replace
    has "newer pegmark"
    echo '{"format": 1, "stud' >results/results.json
    run -2 pegmark grade class
    has damaged
    same "$(ls results)" results.json
}

@test "a broken checker gives no score at first, and never takes one away" {
    printf '#!/bin/sh\nread n\n[ "$n" = nothing ] && exit 1\nexit 42\n' >checker
    chmod +x checker
    cp cases.yaml sound.yaml
    echo '  - {name: judged, input: 1, checker: checker}' >>cases.yaml
    run -3 pegmark grade class
    has "no score for 1 student; student-c"
    scores "student-a=11 student-b=4 student-c=null"

    pegmark grade class --suite sound.yaml
    before=$(reports)
    run -3 pegmark grade class --replace
    has "The earlier reports were left as they are"
    same "$(reports)" "$before"
}

@test "a host without a compiler leaves the earlier reports alone" {
    static_build_only
    unshare -rm true || skip "no user namespaces to hide the compiler in"
    pegmark grade class
    before=$(reports)
    echo 'int main(void) { return 0; }' >class/student-d.c
    : >no-gcc
    run -3 unshare -rm sh -c 'mount --bind no-gcc "$(realpath /usr/bin/gcc)" &&
        exec unshare --map-user=1000 --map-group=1000 "$0" grade class' "$PEGMARK"
    has "student-d cannot be graded"
    same "$(reports)" "$before"
    pegmark grade class
}

@test "a full disk changes no report, and the next run finishes" {
    static_build_only
    unshare -rm true || skip "no user namespaces to mount a small disk in"
    mkdir disk
    cat >scenario <<'SCRIPT'
grade() { unshare --map-user=1000 --map-group=1000 "$PEGMARK" grade class --out disk/results >&2; }
mount -t tmpfs -o size=1m none disk && grade && cp -r disk/results first || exit
sed -i 's/points: 3/points: 4/' cases.yaml
head -c 1M /dev/zero >disk/filler
truncate -s -8K disk/filler
grade; echo "reports: $?"
head -c 1M /dev/zero >disk/filler
cp class/student-a class/student-d
grade; echo "store: $?"
cp -r disk/results second && rm disk/filler && grade && cp -r disk/results third
SCRIPT
    PEGMARK=$PEGMARK run -0 unshare -rm sh scenario
    has "reports: 3"
    has "store: 3"
    same "$(reports second)" "$(reports first)"
    scores "student-a=11 student-b=4 student-c=0 student-d=11" third
}

@test "kill -9 and Ctrl-C leave no process and lose no work" {
    static_build_only
    for signal in KILL INT; do
        small_class
        rm -f class/student-slow
        pegmark grade class
        before=$(reports)
        kept=$(stored)
        start_slow_grader
        if [[ $signal == KILL ]]; then kill -KILL $grader; else kill -INT -- -$grader; fi
        wait $grader || true
        eventually family_is_gone
        same "$(reports)" "$before"
        same "$(comm -23 <(echo "$kept") <(stored))" ""
    done
    rm class/student-slow
    run -0 pegmark grade class
    lacks Waiting
}

@test "a second grader waits for the first" {
    static_build_only
    start_slow_grader
    mv class/student-slow .
    "$PEGMARK" grade class >second.log 2>&1 3>&- &
    second=$!
    eventually grep -q "Waiting for another pegmark" second.log
    [[ ! -e results/results.json ]]
    kill -KILL $grader
    wait $second
    scores "student-a=10 student-b=3 student-c=0"
}

@test "shards share a results folder" {
    static_build_only
    start_slow_grader --shard 1/1
    mv class/student-slow .
    run pegmark grade class --shard 1/1
    kill -KILL $grader
    same "$status" 0
    lacks Waiting
}

@test "a wall-clock timeout is tried again alone before it counts" {
    static_build_only
    rm class/*
    echo '{limits: {time: 0.4s}, cases: [{name: a, input: 1, expect: 4}]}' >cases.yaml
    # The first attempt hangs. Without the sandbox, each can note how far it got.
    public=$(mktemp -d)
    chmod 755 "$public"
    install -m 666 /dev/null "$public/log"
    script class/student-a "log=$public/log"'
[ -t 1 ] && exit # a replay
echo started >>$log
[ "$(wc -l <$log)" -gt 1 ] || sleep 100
echo ended >>$log; echo 4'
    run -0 pegmark grade class --jobs 2 --no-sandbox
    same "$(xargs <"$public/log")" "started started ended"
    scores "student-a=1"
}

@test "where hidden cases cannot be protected, grading needs --no-sandbox" {
    static_build_only
    public=$(mktemp -d)
    chmod 755 "$public"
    cd "$public"
    small_class
    run -3 "$PROGRAMS/without" namespaces,landlock "$PEGMARK" grade class
    has "--no-sandbox"
    [[ ! -e results/results.json ]]
    run -0 "$PROGRAMS/without" namespaces,landlock "$PEGMARK" grade class --no-sandbox
    scores "student-a=10 student-b=3 student-c=0"
}

@test "--slurm names the shards that failed, and then submits only those" {
    static_build_only
    mkdir bin
    cat >bin/sbatch <<'SCRIPT'
#!/bin/bash
# Stands in for Slurm, whose node loses the shard $LOST. `make test-slurm` uses the real one.
while [[ $1 != --wrap ]]; do [[ $1 == --array=* ]] && tasks=${1#*=}; shift; done
echo "$tasks" >>"$SUBMITTED"
echo "$$;cluster"
for task in ${tasks//,/ }; do
    [[ $task == "$LOST" ]] || SLURM_ARRAY_JOB_ID=$$ SLURM_ARRAY_TASK_ID=$task sh -c "$2" >&2
done
SCRIPT
    chmod +x bin/sbatch
    student class/student-e 4
    PATH=$PWD/bin:$PATH SUBMITTED=$PWD/submitted LOST=2 run -3 pegmark grade class --slurm 2
    has "shard 2/2 failed"
    lacks "shard 1/2 failed"
    [[ ! -e results/results.json ]]
    for _ in 1 2; do
        PATH=$PWD/bin:$PATH SUBMITTED=$PWD/submitted run -0 pegmark grade class --slurm 2
    done
    same "$(xargs <submitted)" "1,2 2"
    scores "student-a=10 student-b=3 student-c=0 student-e=3"

    # A replay that the nodes cannot do is no work left over.
    student class/student-g 6
    for _ in 1 2; do
        PATH=$PWD/bin:$PATH SUBMITTED=$PWD/again run -0 "$PROGRAMS/without" seccomp "$PEGMARK" grade class --slurm 1
    done
    same "$(xargs <again)" 1

    student class/student-f 5
    PATH=$PWD/class run -3 pegmark grade class --slurm 2
    has "cannot start sbatch"
}
