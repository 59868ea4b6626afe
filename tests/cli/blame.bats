#!/usr/bin/env bats
# Whose fault it is. Nothing that one student hands in or prints passes for the host's fault.
# shellcheck disable=SC2016 # Other shells expand what is in single quotes.

load helpers
load class

C_OK='int puts(const char *); int main(void) { puts("ok"); }'

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    one_case
    mkdir class sample
}

@test "C++ in a class whose flags are for C costs only that student, who is told why" {
    echo 'build: {flags: [-std=c11, -Wall, -Werror]}' >>cases.yaml
    echo "$C_OK" >class/student-a.c
    echo 'int main() {}' >class/student-b.cpp
    run -0 pegmark grade class
    has "builds: student-b"
    scores "student-a=1 student-b=0"
    grep -q "This assignment is built as C, but this is C++." results/feedback/student-b.txt
}

@test "flags that fail a language which the suite lists leave that student without a score" {
    printf 'build: {flags: [-std=c11, -Werror]}\nlanguages: [c, c++]\n' >>cases.yaml
    echo "$C_OK" >class/student-a.c
    echo 'int main() {}' >class/student-b.cpp
    run -2 pegmark grade class
    has "student-b: no C++ program builds with the suite's build.flags"
    scores "student-a=1 student-b=null"
    rm class/student-a.c
    run -2 pegmark grade class --out other
    [[ ! -e other/results.json ]]
}

@test "a student's file gives way to the suite's folder of that name, and their folder to its file" {
    echo '#define WORD "ok"' >w.h
    echo 'build: {files: {tests/w.h: w.h}}' >>cases.yaml
    printf '#include "tests/w.h"\nint puts(const char *); int main(void) { puts(WORD); }\n' >sample/main.c
    echo notes >sample/tests
    check_json 0 sample

    echo ok >data
    one_case 'files: [data]'
    echo 'run: sh main.sh' >>cases.yaml
    mkdir sample/data
    echo old | tee sample/data/old.txt
    echo 'cat data' >sample/main.sh
    check_json 0 sample
}

@test "a program that prints what a shell prints for a missing command is just wrong" {
    for line in 'python3 m.py' 'cd . && exec python3 m.py' "echo 'a; absent x' >note; python3 m.py"; do
        one_case
        echo "run: $line" >>cases.yaml
        for name in python3 cd exec absent /absent; do
            echo "import sys; print('sh: 1: $name: not found', file=sys.stderr); sys.exit(127)" >sample/m.py
            check_json 1 sample
        done
    done
}

@test "a program that is made so that it cannot start is a crash" {
    printf '#!/usr\n' >script
    echo 'const char loader[] __attribute__((section(".interp"))) = "/absent"; int main(void) {}' >main.c
    echo 'build: {flags: ["-Wl,--no-dynamic-linker"]}' >>cases.yaml
    for submission in script main.c; do
        check_json 1 $submission
        json '.cases[0].verdict' crash
    done
}

@test "a program that fills the disk has written too much, and a disk that was full is the host's fault" {
    static_build_only
    unshare -rm true || skip "no user namespaces to mount a small disk in"
    cp "$PEGMARK" "$PROGRAMS"/{attempt,without} .
    one_case 'args: [fill, "200"]'
    cat >scenario <<'SCRIPT'
check() { unshare --map-user=1000 --map-group=1000 ./without namespaces ./pegmark check attempt; }
mount --bind . /mnt && cd /mnt && mount -t tmpfs -o size=100m none /tmp || exit
check; echo "filled: $?"
head -c 99M /dev/zero >/tmp/filler
check; echo "full: $?"
SCRIPT
    run -0 unshare -rm sh scenario
    has "filled: 1"
    has "full: 3"
}

@test "a compound run line can exit with 130, but a crash does not pass for its exit code" {
    one_case 'exit_code: 130'
    echo 'run: cd . && sh main.sh' >>cases.yaml
    echo 'echo ok; exit 130' >sample/main.sh
    check_json 0 sample
    sed -i s/130/139/ cases.yaml
    echo 'echo ok; kill -SEGV $$' >sample/main.sh
    check_json 1 sample
    json '.cases[0].verdict' crash
}

@test "grade notices a library that was installed or changed, and a new compiler" {
    static_build_only
    unshare -rm true || skip "no user namespaces to install anything in"
    mkdir -p local/{bin,include/course}
    printf '#include <course/word.h>\nint puts(const char *); int main(void) { puts(WORD); }\n' >class/student-a.c
    grade() {
        unshare -rm sh -c 'mount --bind local /usr/local &&
            exec unshare --map-user=1000 --map-group=1000 "$0" grade class' "$PEGMARK"
    }
    grade
    scores student-a=0
    echo '#define WORD "ok"' >local/include/course/word.h
    grade
    scores student-a=1
    echo '#define WORD "no"' >local/include/course/word.h
    grade
    scores student-a=0
    script local/bin/gcc '[ "$1" = -dumpfullversion ] && echo 99.0 || exec /usr/bin/gcc "$@"'
    grade
    same "$(jq -r '.students[0].compiler' results/results.json)" "gcc 99.0"
}
