#!/usr/bin/env bats
# memory_check, and the same tools where a suite names them itself.

load helpers

# A program whose argument picks its mistake, one on each line from line 7.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >main.c <<'END'
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv)
{
    int array[2] = {0}, *block = malloc(sizeof(int));
    switch (argc > 1 ? *argv[1] : 0) {
    case 'l': puts("ok"); return 0;
    case 'h': block[1] = 1; break;
    case 's': array[argc] = 1; break;
    case 'u': free(block); return *block;
    case 'd': free(block); break;
    case 'n': return *(int *)argv[argc];
    case 'e': puts("ok"); exit(0);
    case 'c': puts("ok"); fflush(stdout); fclose(stderr); return 0;
    case 'z': return argc / array[0];
    }
    free(block);
    puts("ok");
}
END
}

# suite TOP MISTAKE...
suite() {
    printf '%s\ncases:\n  - {name: right, expect: ok}\n' "$1" >cases.yaml
    for mistake in "${@:2}"; do
        echo "  - {name: $mistake, args: [$mistake], expect: ok}" >>cases.yaml
    done
}

@test "each kind of mistake is named in plain words, with the student's line" {
    suite 'memory_check: true' leak heap stack used double null exit closed zero
    check_json 1 main.c
    json '[.cases[].verdict] | join(" ")' "pass$(printf ' memory-error%.0s' {1..6}) pass memory-error crash"
    has "what it allocates at main.c:5 is never freed; 4 bytes"
    has "of a block that it allocated at main.c:8"
    has "outside its array at main.c:9"
    has "after it was freed at main.c:10; it was freed at main.c:10"
    has "the same memory twice at main.c:17"
    has "null pointer at main.c:12"
    has "crashed at main.c:15"
    lacks Sanitizer
}

@test "only the cases that ask are checked, and another language does not pass them by default" {
    echo 'cases: [{name: plain, args: [l], expect: ok}, {name: checked, args: [l], memory_check: true}]' >cases.yaml
    check_json 1 main.c
    json '[.cases[].verdict]' '["pass","memory-error"]'
    echo 'print("ok")' >main.py
    run -1 pegmark check main.py
    has "takes C or C++"
}

@test "-fsanitize=address in the flags or the command passes a right program and fails a leak" {
    for top in 'build: {flags: [-fsanitize=address, -Wpedantic, -Werror]}' \
        $'build: {command: gcc -fsanitize=address main.c}\nrun: ./a.out'; do
        suite "$top" leak
        check_json 1 main.c
        json '[.cases[].verdict]' '["pass","memory-error"]'
    done
}

@test "valgrind works in a run line" {
    static_build_only
    suite 'build: {command: gcc -g main.c}
run: valgrind -q --leak-check=full --error-exitcode=9 ./a.out
limits: {time: 10s}' leak
    sed -i 's/expect: ok/expect: ok, exit_code: 0/' cases.yaml
    for lacking in nothing namespaces; do
        run -1 --separate-stderr "$PROGRAMS/without" $lacking "$PEGMARK" check main.c --format json
        json '[.cases[].verdict]' '["pass","wrong-exit"]'
    done
}

@test "where leaks cannot be looked for there is no score" {
    static_build_only
    suite 'memory_check: true'
    run -3 "$PROGRAMS/without" ptrace "$PEGMARK" check main.c
    has "memory cannot be checked"
}
