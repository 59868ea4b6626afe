#!/usr/bin/env bats
# Cases with a `program` or a `run` of their own, and the limit on processes.
# shellcheck disable=SC2016 # The samples' own $ stays as it is.

load helpers

verdicts() {
    json '[.cases[].verdict] | join(" ")' "$1"
}

@test "each case starts in its own script, and a missing one costs only its cases" {
    mkdir solution work
    echo 'print(1)' >solution/one.py
    echo 'import helper; print(helper.TWO)' >solution/two.py
    echo 'TWO = 2' >solution/helper.py
    pegmark init solution
    pegmark add first --program one.py
    pegmark add second --program two.py
    run -0 pegmark check solution
    lacks "set aside"
    echo 'print(2)' >work/one.py
    check_json 1 work
    verdicts "wrong-output build-failed"
    has "needs two.py"
    pegmark export student --out kit
    run -0 pegmark check --suite kit/cases.yaml solution
}

@test "compiled programs share a helper, and one that does not build costs only its cases" {
    echo 'cases: [{name: a, program: a.c, expect: 7}, {name: b, program: b.c, expect: 7},
        {name: java, program: Second.java, expect: 2}]
rules: [{name: loops, forbid: loop, penalty: 0.5}]' >cases.yaml
    mkdir work
    echo 'int seven(void) { return 7; }' >work/seven.c
    echo 'int printf(const char *, ...), seven(void); int main(void) { printf("%d", seven()); }' >work/a.c
    echo 'int main(void) { oops }' >work/b.c
    echo 'class First { public static void main(String[] a) { oops } }' >work/First.java
    echo 'class Second { public static void main(String[] a) { for (;;) break; System.out.print(2); } }' >work/Second.java
    check_json 1 work
    verdicts "pass build-failed pass"
    json '[.score, .findings[0].file]' '[1.5,"Second.java"]'
}

@test "a run line finds the submitted files, the case's files and what was built" {
    echo data >data.txt
    echo 'cases:
  - {name: plain, expect: hi}
  - {name: piped, run: ./a.out | cat - data.txt, files: [data.txt], expect: "hi\ndata"}
  - {name: style, run: "! grep -n goto main.c", exit_code: 0}
  - {name: secret, run: "false secret-word", exit_code: 0, hidden: true}' >cases.yaml
    echo 'int puts(const char *); int main(void) { goto a; a: puts("hi"); }' >main.c
    check_json 1 main.c
    verdicts "pass pass wrong-exit wrong-exit"
    json '.cases[2].command' '! grep -n goto main.c'
    lacks secret-word
    mkdir plain && echo 'int main(void) {}' >plain/main.c
    run -0 pegmark check plain --case style
    pegmark export student --out kit
    run -1 grep -r secret-word kit
    mkdir -p class/ada && cp main.c class/ada
    run -0 pegmark grade class
    has "Out of 4: mean 2,"
}

@test "a run line works beside unit tests, and on files that are no program" {
    echo 'from main import twice
def test_twice(): assert twice(2) == 4' >test_main.py
    echo 'build: {files: [test_main.py]}
cases: [{name: unit, test: test_twice}, {name: short, run: "wc -l <main.py", expect: 1}]' >cases.yaml
    echo 'def twice(n): return 2 * n' >main.py
    run -0 pegmark check main.py
    echo 'cases: [{name: notes, run: cat notes.txt, expect: read}]' >cases.yaml
    mkdir -p class/ada && echo read >class/ada/notes.txt
    run -0 pegmark grade class
    has "1 with full marks"
}

@test "students and authors alike are told of limits.processes" {
    echo '#include <stdlib.h>
int main(void) { return system("echo hi") != 0; }' >main.c
    echo 'reference: main.c
cases: [{name: shell, expect: hi}]' >cases.yaml
    run -1 pegmark check main.c
    has '`limits.processes`'
    run -1 pegmark verify
    has '`limits.processes`'
    run -0 pegmark add other --input 1
    has '`limits.processes`'
    echo 'reference: main.c
limits: {processes: 4}
cases: [{name: shell, expect: hi}]' >cases.yaml
    run -0 pegmark verify
}

@test "a finding shows its line, and files that were set aside do not count" {
    echo 'cases: [{name: only, expect: "[1, 2]"}]
rules: [{name: by-hand, forbid_calls: sorted, penalty: 1, message: Sort it yourself.}]' >cases.yaml
    mkdir -p class/ada
    printf '# sorted(x)\nprint(sorted([2, 1]))\n' >class/ada/main.py
    echo 'print(sorted([3]))' >class/ada/old.py
    run -1 pegmark check class/ada
    has "by-hand at main.py:2: -1 point"
    has "2 │ print(sorted([2, 1]))"
    lacks "at old.py"
    pegmark grade class
    grep -q '"code": *"print(sorted(\[2, 1\]))"' results/report.html
}

@test "a file that is built along but never needed costs no points" {
    local rules='rules: [{name: r, forbid: [loop, array], penalty: 1}]'
    mkdir work
    echo 'int f(int); int main(void) { int a[1]; for (a[0] = 0; f(a[0]) < 2; a[0]++); }' >work/try.c
    echo 'int g(int); int f(int n) { return g(n); }' >work/f.c
    echo 'int g(int n) { return n + 1; }' >work/g.c
    echo "{$rules, cases: [{name: a, call: f(1), returns: 2, points: 5}]}" >cases.yaml
    run pegmark check --format json work
    json '[.score, (.findings | map([.file, .review]) | unique)]' '[5,[["try.c",true]]]'
    echo 'int g(int n) { while (1) return n + 1; }' >work/g.c
    run pegmark check --format json work
    json .score 4

    echo "{$rules, cases: [{name: a, exit_code: 0, points: 5}]}" >cases.yaml
    echo 'extern int all[]; int main(void) { return 0; }' >work/try.c
    run pegmark check --format json work
    json .score 5
    echo 'int all[9];' >work/data.c
    run pegmark check --format json work
    json .score 4

    rm work/*
    echo 'class Main { public static void main(String[] a) {} }' >work/Main.java
    echo 'class Old { static void f() { while (true) return; } }' >work/Old.java
    run pegmark check --format json work
    json .score 5
    echo 'class Main { public static void main(String[] a) { Old.f(); } }' >work/Main.java
    run pegmark check --format json work
    json .score 4
}

@test "a call goes to the case's program, and rules read the file that is called" {
    echo 'cases: [{name: a, program: a.py, call: f(), returns: 1}, {name: b, program: b.py, call: f(), returns: 2}]
rules: [{name: loops, forbid: loop, penalty: 1}]' >cases.yaml
    mkdir work
    echo 'def f(): return 2' >work/a.py
    printf 'def f():\n    while True: return 2\n' >work/b.py
    check_json 1 work
    verdicts "wrong-output pass"
    json '[.findings[] | "\(.file):\(.line) \(.penalty)"]' '["b.py:2 1"]'
}

@test "hunt tries every program, and adds cases that name theirs" {
    mkdir solution class
    printf 'n = int(input())\nprint(n if n < 10 else 10)\n' >solution/one.py
    echo 'print(max(input()))' >solution/two.py
    echo 'print(3)' >solution/three.py
    cp -r solution class/ada && echo 'print(input())' >class/ada/one.py
    cp -r solution class/bob && echo 'print("b")' >class/bob/two.py
    echo 'reference: solution
explore: {inputs: [{program: two.py, input: "{1..4 from ab}"}]}
cases:
  - {name: a, program: one.py, input: 3, expect: 3}
  - {name: b, program: two.py, input: ab, expect: b}
  - {name: c, program: three.py, expect: 3}' >cases.yaml
    run -1 --separate-stderr pegmark hunt class --effort 1 --time 3000 --format json
    json '.findings | map([.program, .input, .students])' '[["one.py","11\n",["ada"]],["two.py","a\n",["bob"]]]'
    json '[.inferred[].program, (.notes[] | endswith(": c."))]' '["one.py",true]'
    run -1 pegmark hunt --effort 1 --time 3000 --add
    run -0 pegmark check solution
    run -1 pegmark check class/ada
    run -1 pegmark check class/bob
    sed -i 's/{program: two.py/{program: too.py/' cases.yaml
    run -2 pegmark hunt
    has '`explore` names a `program` that no case has'
}

@test "a new case gets the program that all the others name, and may record stderr" {
    mkdir one && cd one
    printf '#include <stdio.h>\nint main(int n, char **v) { fputs("usage\\n", n > 1 ? stderr : stdout); }\n' >say.c
    echo '{reference: say.c, cases: [{name: first, program: say.c, expect: usage}]}' >cases.yaml
    run -0 pegmark add quiet --arg x
    has "prints only on stderr"
    run -0 pegmark add loud --arg y --stderr
    lacks "prints only on stderr"
    mkdir sample
    sed 's/"usage/n > 1 ? "oops" : &/' say.c >sample/say.c
    cp say.c sample/say.v1.c
    check_json 1 sample
    json '[.cases[].verdict]' '["pass","pass","wrong-output"]'
}
