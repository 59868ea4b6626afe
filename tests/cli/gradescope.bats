#!/usr/bin/env bats
# The autograder that `pegmark export gradescope` writes.

load helpers
load export

teardown() {
    [[ -z ${open:-} ]] || rm -rf "$open"
}

# For a course that takes only C.
reference_in_c() {
    sed -i s/solution.sh/solution.c/ course/cases.yaml
    cat >course/solution.c <<'END'
#include <ctype.h>
#include <stdio.h>
int main(void) { for (int c; (c = getchar()) != EOF;) putchar(toupper(c)); } // REFERENCE-MARKER
END
}

@test "the autograder scores hidden cases and deductions, and shows nothing hidden" {
    course <<'END'
languages: [c]
gradescope: {hidden_visibility: after_due_date}
rules: [{name: no-globals, forbid: [global], penalty: 0.5}]
END
    reference_in_c
    autograder
    same "$(stat -c %a autograder.zip)" 600
    grep -q 'GNU LESSER GENERAL PUBLIC LICENSE' autograder/source/NOTICES.txt
    rm -r course
    autograder/source/setup.sh
    run -1 grep -rl REFERENCE-MARKER autograder
    cat >autograder/submission/main.c <<'END'
#include <ctype.h>
#include <stdio.h>
int c;
int main(void) { while ((c = getchar()) != EOF) putchar(c == 'f' ? c : toupper(c)); }
END
    printf 'cases: [{name: mine, points: 99, expect: ""}]\n' >autograder/submission/cases.yaml
    grade
    json .score 2.5
    json '[.tests[] | [.name, .score, .visibility]]' \
        '[["near",2,"after_due_date"],["public",1,"visible"],["far",0,"after_due_date"]]'
    [[ ${output,,} != *marker* ]]
}

@test "the autograder leaves a score of 0 for no file, a failed build and a hanging program" {
    static_build_only
    course <<<'limits: {time: 50ms}'
    autograder
    grade
    json '[.score, (.tests | length)]' '[0,3]'
    echo 'int main( {' >autograder/submission/main.c
    grade
    json '[.score, (.output | contains("main.c:1"))]' '[0,true]'
    echo 'int main(void) { for (;;); }' >autograder/submission/main.c
    grade
    json '[.score, ([.tests[].status] | unique)]' '[0,["failed"]]'
}

@test "a fault of the autograder, or the end of its time, leaves a message and no score" {
    static_build_only
    course <<<'    checker: judge'
    script course/judge 'exit 0'
    autograder
    cp right autograder/submission
    no_score() {
        json '[has("score"), [.tests[] | [.name[:10], .score, .max_score]]]' '[false,[["NOT GRADED",0,0]]]'
        has "$1"
    }
    grade
    no_score checker
    echo 'cases: [' >autograder/source/cases.yaml
    grade
    no_score "failed with status 2"
    script autograder/source/pegmark 'echo {; exit 1'
    grade
    no_score "failed with status 1"
    script autograder/source/pegmark 'exec sleep 60'
    sed -i 's/^seconds=570$/seconds=0.1/' autograder/run_autograder
    grade
    no_score "took longer"
}

@test "without namespaces and Landlock, root shuts programs out and anyone else refuses to grade" {
    static_build_only
    # Not beneath the test's own folder, whose modes would do the autograder's work for it.
    open=$(mktemp -d)
    chmod 755 "$open"
    cd "$open"
    course <<<'limits: {processes: 4}'
    autograder
    chmod 777 autograder/results
    script autograder/submission/prying \
        "cat $open/autograder/source/cases/far.ans; echo x >$open/autograder/results/forged"
    weak=("$PROGRAMS/without" "namespaces,landlock")

    # The control: left open, the folders let the program pass a hidden case and leave a file.
    run -0 "${weak[@]}" "$PEGMARK" check autograder/submission --case far \
        --suite autograder/source/cases.yaml
    rm autograder/results/forged

    grade "${weak[@]}"
    [[ ! -e autograder/results/forged && $output != *MARKER* ]]
    if ((EUID == 0)); then
        json .score 0
    else
        json 'has("score")' false
        has "hidden cases cannot be protected"
    fi
}

@test "run_autograder outside Gradescope's layout says so, and changes nothing" {
    static_build_only
    course </dev/null
    autograder
    mv autograder/source unpacked
    run -2 unpacked/run_autograder
    has "a folder named source"
    [[ ! -e results ]]
}

@test "setup.sh installs what is missing, and only that" {
    static_build_only
    course <<<'languages: [c]'
    reference_in_c
    autograder --package some-tool
    mkdir bin
    script bin/apt-get "echo \"\$*\" >>$PWD/asked"
    PATH=$PWD/bin:$PATH autograder/source/setup.sh
    same "$(cat asked)" $'update\ninstall -y --no-install-recommends libc6-dev some-tool'
}

@test "setup.sh fails where the reference fails a case in the image" {
    static_build_only
    course <<<'languages: [c]'
    reference_in_c
    echo STALE >course/secret.ans
    autograder
    run -1 autograder/source/setup.sh
    has "the reference fails in this image"
    has "Score: 3/6"
}

@test "setup.sh asks for Java by number, and uses dnf where there is no apt-get" {
    static_build_only
    course <<<'languages: [java]'
    rm course/solution.sh
    run -0 autograder
    has "installs Java 17"
    mkdir bin
    ln -s "$(command -v dirname)" "$(command -v chmod)" "$(command -v bash)" bin
    script bin/dnf "echo \"\$*\" >>$PWD/asked"
    PATH=$PWD/bin autograder/source/setup.sh
    [[ ! -e asked ]]
    sed -i 's/^need_java 17/need_java 99/' autograder/source/setup.sh
    PATH=$PWD/bin autograder/source/setup.sh
    same "$(cat asked)" "install -y glibc-devel java-17-openjdk-devel"
    rm bin/dnf
    run -1 env PATH="$PWD/bin" autograder/source/setup.sh
    has "choose an Ubuntu image"
}

@test "the autograder takes lateness from the metadata, by the student's own due date" {
    course <<<'late: {per_day: 1}'
    autograder
    cp right autograder/submission
    grade
    full=$(jq .score <<<"$output")
    metadata() {
        echo '{"created_at": "2026-03-03T00:00:01.5-08:00", "users": ['"$1"'],
            "assignment": {"due_date": "2026-03-02T03:00:00.000000-05:00"}}' >autograder/submission_metadata.json
        grade
    }
    metadata '{}'
    json .score $((full - 2))
    has "2 days late, at 1 a day"
    metadata '{"assignment": {"due_date": "2026-03-04T00:00:00-08:00"}}'
    json .score "$full"
    echo '{}' >autograder/submission_metadata.json
    grade
    json 'has("score")' false
}

@test "a suite that could outlast Gradescope's timeout is pointed out" {
    static_build_only
    course <<<'limits: {time: 60s}'
    run -0 autograder
    has "could take 14 minutes, and gets no score after 10"
    rm -r autograder
    run -0 autograder --minutes 20
    lacks "could take"
    grep -x seconds=1170 autograder/run_autograder
    rm -r autograder
    run -0 autograder --minutes 60
    has "at most 40 minutes"
    grep -x seconds=2370 autograder/run_autograder
}
