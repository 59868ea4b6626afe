#!/usr/bin/env bats
# Run by `make test-slurm`, beside the cluster that tests/slurm/with-cluster starts.

load ../cli/helpers
load ../cli/class

setup() {
    [[ ${SLURM_CONF-} == /tmp/pegmark-slurm-* ]] || skip "needs tests/slurm/with-cluster"
    local awkward="$BATS_TEST_TMPDIR/it's 100%a \$HOME"
    mkdir "$awkward" && cd "$awkward" || return
    small_class
    student class/student-e 4
}

queue_is() {
    [[ $(squeue --noheader --array --format=%K | sort | xargs) == "$1" ]]
}

# Starts `grade --slurm 2`, whose shards wait in the queue, and sets `grader` and `job`.
start_held_job() {
    scontrol update PartitionName=grading State=DOWN
    env --default-signal=INT "$PEGMARK" grade class --slurm 2 >grader.log 2>&1 3>&- &
    grader=$!
    eventually grep -q "Waiting for Slurm job" grader.log
    job=$(grep -o '[0-9]*$' grader.log)
    queue_is "1 2"
}

teardown() {
    [[ $BATS_TEST_SKIPPED ]] || scontrol update PartitionName=grading State=UP
}

@test "a job array gives the same reports as one machine, and a second run submits nothing" {
    printf '#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }\n' >class/student-f.cpp
    zip -qr class.zip class
    run -0 pegmark grade class.zip --slurm 2 --jobs 2
    has "Waiting for Slurm job"
    grep -q "Shard 2/2: graded" results/slurm/*-2.log
    scores "student-a=10 student-b=3 student-c=0 student-e=3 student-f=10"
    run -0 pegmark grade class.zip --slurm 2
    lacks "Slurm job"

    rm -r results/slurm
    pegmark grade class.zip --out local
    same "$(reports)" "$(reports local)"
}

@test "a cancelled shard is named, and is all that the next run submits" {
    start_held_job
    scancel "${job}_2"
    scontrol update PartitionName=grading State=UP
    wait $grader || status=$?
    same "$status" 3
    same "$(grep -o 'shard .* failed' grader.log)" "shard 2/2 failed"
    [[ ! -e results/results.json ]]

    rm -r results/slurm
    run -0 pegmark grade class --slurm 2
    same "$(cat results/slurm/*.log | cut -d: -f1)" "Shard 2/2"
    scores "student-a=10 student-b=3 student-c=0 student-e=3"
}

@test "Ctrl-C cancels the job" {
    start_held_job
    kill -INT $grader
    wait $grader || status=$?
    same "$status" 130
    eventually queue_is ""
}

@test "a job that the cluster refuses is the host's fault" {
    SBATCH_PARTITION=absent run -3 pegmark grade class --slurm 2
    has "sbatch did not take the job"
}
