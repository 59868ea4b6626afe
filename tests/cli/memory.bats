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
    json '[.cases[].verdict] | join(" ")' "pass$(printf ' memory-error%.0s' {1..8}) crash"
    has "what it allocates at main.c:5 is never freed; 4 bytes"
    has "outside an allocated block at main.c:8"
    has "outside its array at main.c:9"
    has "after it was freed at main.c:10; it was freed at main.c:10"
    has "the same memory twice at main.c:17"
    has "null pointer at main.c:12"
    has "crashed at main.c:15"
    lacks Sanitizer
}

@test "the checker's own room costs nothing, and it finds what hides from a plain one" {
    static_build_only
    cat >main.c <<'END'
#include <stdio.h>
#include <stdlib.h>
int *kept;
void keep(void) { int local = 1; kept = &local; }
int deep(int n) { int a[2] = {n}, b[2] = {n}, c[2] = {n}; return n ? deep(n - 1) + a[n & 1] - b[n & 1] + c[1] : 0; }
void stop(void) { puts("ok"); exit(0); }
int main(int argc, char **argv)
{
    int *all[1] = {malloc(1)};
    switch (argc > 1 ? *argv[1] : 0) {
    case 'g': for (int n = 1; n < 20000; n++) all[0] = realloc(all[0], 4 * n), all[0][n - 1] = n; break;
    case 'd': deep(80000); break;
    case 's': stop();
    case 'r': keep(); *kept = 2; break;
    case 'e': puts("ok"); exit(0);
    }
    free(all[0]);
    puts("ok");
}
END
    suite $'memory_check: true\nlimits: {memory: 32MB}' grows deep stops returned exits
    check_json 1 main.c
    json '[.cases[].cause.kind]' '[null,null,null,null,"use-after-scope","leak"]'

    cat >main.cpp <<'END'
#include <cstdlib>
#include <iostream>
#include <vector>
struct Owner { int *block = new int; ~Owner() { delete block; std::cout << "gone"; } } *dup, *dup2;
int main(int argc, char **argv)
{
    std::ios::sync_with_stdio(false);
    Owner owners[argc];
    std::vector<int> v;
    v.reserve(4);
    char choice = argc > 1 ? *argv[1] : 0;
    if (choice == 'a') main(1, argv);
    std::cout << "ok\n";
    if (choice == 'p') return v[v.size()] * 0;
    if (choice == 'i') [] { exit(0); }();
    if (choice == 'l') { int *lost = new int; if (lost) std::exit(EXIT_SUCCESS); else return 1; }
    exit(0);
}
END
    suite $'memory_check: true\nbuild: {flags: [-Wall, -Wextra, -Werror]}' again inner past leak
    check_json 1 main.cpp
    json '[.cases[].verdict] | join(" ")' "pass pass pass memory-error memory-error"
    has "outside its array at main.cpp:14"
    has "what it allocates at main.cpp:16 is never freed; 4 bytes"
}

@test "a program may have its own open, close and write" {
    printf '#include <stdio.h>\nint open, close;\nint write(void) { return puts("ok"); }\nint main(void) { write(); }\n' >own.c
    suite 'memory_check: true'
    run -0 pegmark check own.c
}

@test "a program that gets round the checks earns nothing, and staff are told" {
    suite 'memory_check: true'
    mkdir class
    # leaky NAME BEFORE_MAIN AT_ITS_END
    leaky() {
        printf '#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n%s\n%s\n' "$2" \
            "int main(void) { puts(\"ok\"); $3 }" >"class/$1.c"
    }
    leaky leaves '' 'malloc(8); fflush(stdout); _exit(0);'
    leaky off 'int off(void) __asm__("__lsan_is_turned_off"); int off(void) { return 1; }' 'malloc(8);'
    leaky unchecked '__attribute__((no_sanitize_address))' 'char *p = malloc(1); p[1] = 0; free(p);'
    run -0 pegmark grade class
    has "leaves: The program's memory could not be checked"
    same "$(cut -d, -f3,8 results/grades.csv | tail -n +2 | uniq -c | xargs)" "3 0,checks bypassed"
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

@test "a right program passes whatever its exit code, and wherever a run line sends stderr" {
    echo 'memory_check: true
cases: [{name: merged, run: "./a.out 2>&1", expect: ok}, {name: quiet, run: ./a.out 2>/dev/null, expect: ok},
  {name: twice, run: ./a.out; ./a.out, expect: "ok\nok", expect_stderr: ""},
  {name: leaks, run: ./a.out; ./a.out l 2>/dev/null, expect: "ok\nok"}]' >cases.yaml
    check_json 1 main.c
    json '[.cases[].verdict] | join(" ")' "pass pass pass memory-error"
    suite 'memory_check: true'
    echo 'int puts(const char *); int main(void) { puts("ok"); return 86; }' >main.c
    check_json 0 main.c
}

@test "the top of an empty stack is not called a bad index" {
    suite 'memory_check: true'
    printf '#include <vector>\nint main() { return std::vector<int>().back(); }\n' >main.cpp
    check_json 1 main.cpp
    has "something that is empty at main.cpp:2"
}
