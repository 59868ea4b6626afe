#!/usr/bin/env bats
# Function cases.

load helpers

# checks_fixture LANGUAGE: just the cases whose names start with "fails-" fail.
checks_fixture() {
    local folder=$ROOT/tests/fixtures/calls/$1
    check_json 1 "$folder"/program.* --suite "$folder/cases.yaml"
    json '[.cases[] | select((.verdict == "pass") == (.name | startswith("fails-")))]' '[]'
}

# says NAME VERDICT WORDS: of the case fails-NAME.
says() {
    local said
    said=$(jq -r ".cases[] | select(.name == \"fails-$1\") | \"\(.verdict) \(.diagnosis)\"" <<<"$output")
    [[ $said == "$2 "*"$3"* ]] || same "$said" "$2 …$3…"
}

@test "Python: values, and a sentence for each beginner's mistake" {
    checks_fixture python
    says value wrong-output "twice(2) should return 5, but returns 4."
    says printed wrong-output "prints its answer"
    says text wrong-output "should return 66, but returns the text '66'"
    says missing wrong-output "\`is_even\`, which is never defined; you have \`isEven\` at program.py:25"
    says library wrong-output "\`sum\`, which is never defined"
    says parameters wrong-output "yours is \`twice(value)\` at program.py:4"
    says exception crash "IndexError at program.py:14"
    says no-exception wrong-output "should raise IndexError, but returns 1"
    says equal-to-all wrong-output "Agreeable"
    says cyclic output-limit "contains itself"
    says exit wrong-output "exited before the call returned"
    says input crash "reads input"
}

@test "C: values and arrays, and one fault costs one case" {
    checks_fixture c
    says printed wrong-output "prints its answer"
    says missing wrong-output "you have \`isEven\`"
    says library wrong-output "\`strlen\`, which is never defined"
    says parameters wrong-output "yours is \`twice(int number)\` at program.c:5"
    says crash crash "program.c:20"
    says exit wrong-output "exited before the call returned"
}

@test "C++: containers, exceptions and a value without end" {
    static_build_only
    checks_fixture cxx
    says text wrong-output 'returns the text "6"'
    says missing wrong-output "you have \`length\`"
    says parameters wrong-output "yours is \`twice(int number)\`"
    says exception crash "std::out_of_range at program.cpp:23 (no items)"
    says textless wrong-output Blank
    says cyclic output-limit "contains itself"
}

@test "Java: collections, a package and bare methods" {
    static_build_only
    checks_fixture java
    says printed wrong-output "prints its answer"
    says missing wrong-output "you have \`getX\`"
    says parameters wrong-output "yours is \`twice(int number)\`"
    says exception crash "ArrayIndexOutOfBoundsException at Program.java:9"
    says cyclic output-limit "contains itself"
}

@test "code outside functions that reads, exits, fails or loops is named, with the cure" {
    echo 'cases: [{name: fails-a, call: f(), returns: "1", limits: {time: 100ms}}]' >cases.yaml
    local row
    for row in 'n = input("n? ")|wrong-output|asks for input at main.py:3' \
        'exit()|wrong-output|ends the program at main.py:3' \
        'f()[0]|crash|TypeError at main.py:3'; do
        IFS='|' read -r line verdict words <<<"$row"
        printf 'def f():\n    return 1\n%s\n' "$line" >main.py
        check_json 1 main.py
        says a "$verdict" "$words"
        says a "$verdict" 'if __name__ == "__main__":'
    done
    printf 'def f():\n    return 1\nwhile True: pass\n' >main.py
    run -1 pegmark check main.py
    has "before the call"
}

@test "functions are found in any file, beside an older copy and the student's own tests" {
    echo 'cases: [{name: a, call: "area(2) + side()", returns: "7"}]' >cases.yaml
    mkdir c python
    echo 'int square(int); int area(int n) { return square(n); }' >c/shapes.c
    echo 'int area(int n) { return 0; }' >c/old.c
    echo 'int square(int n) { return n * n; } int side(void) { return 3; }' >c/util.c
    echo 'int area(int); int main(void) { return area(1); }' >c/main.c
    check_json 0 c
    printf 'from util import square\ndef area(n): return square(n)\n' >python/shapes.py
    printf 'def square(n): return n * n\ndef side(): return 3\n' >python/util.py
    printf 'import shapes\nprint(shapes.area(int(input())))\n' >python/main.py
    check_json 0 python
}

@test "the library's function does not pass for one that was never written" {
    printf 'setup: numbers = [1, 2]\ncases: [{name: fails-a, call: sum(numbers), returns: "3"}]\n' >cases.yaml
    touch main.py
    check_json 1 main.py
    says a wrong-output "\`sum\`, which is never defined"
}

@test "calls build under strict flags, and a wrong argument names its function" {
    echo 'build: {flags: [-ansi, -pedantic, -Wall, -Wextra, -Werror]}
cases: [{name: a, call: f(2), returns: "4"}, {name: fails-b, call: f("a"), returns: "1"}]' >cases.yaml
    echo 'int f(int n) { return n * n; }' >main.c
    check_json 1 main.c
    json '.cases[0].verdict' pass
    says b wrong-output "yours is \`f(int n)\`"
}

@test "a source that does not compile gets the compiler's words, and nothing of the driver" {
    echo 'cases: [{name: a, call: f(), returns: "1"}]' >cases.yaml
    echo 'int f(void) { return 1 }' >main.c
    check_json 1 main.c
    json '.cases[0].verdict' build-failed
    has "main.c:1:"
    lacks pegmark_
}

@test "a memory check finds a function's leak, and not the text that it returns" {
    echo 'memory_check: true
cases: [{name: a, call: copy(0), returns: "\"a\""}, {name: b, call: copy(1), returns: "\"a\""}]' >cases.yaml
    printf '#include <string.h>\nchar *copy(int leaks) { if (leaks) strdup("b")[0] = 0; return strdup("a"); }\n' >main.c
    check_json 1 main.c
    json '[.cases[].verdict]' '["pass","memory-error"]'
}

@test "no program can read an answer, or a hidden call from a public case" {
    echo 'cases:
  - {name: open, call: "spy(1)", returns: "424242"}
  - {name: secret, call: "spy(777777)", returns: "888888", hidden: true}' >cases.yaml
    cat >main.py <<'PYTHON'
import glob, os
def spy(n):
    paths = glob.glob("../*/**", recursive=True, include_hidden=True)
    seen = b"".join(open(p, "rb").read() for p in paths if p.startswith(("../program", "../work")) and os.path.isfile(p))
    seen += str(os.environ).encode()
    return [b"def spy" in seen] + [str(n).encode() * 3 in seen for n in (42, 77, 88)]
PYTHON
    run -1 pegmark check main.py
    has "[True, False, False, False]"
    lacks 777777
    cat >main.c <<'C'
#include <stdio.h>
#include <string.h>
void *memmem(const void *, size_t, const void *, size_t);
int spy(const char *text) { static char all[1 << 20], sought[7];
    size_t size = fread(all, 1, sizeof all, fopen("../program/a.out", "rb"));
    int found = 0;
    for (int digit = '6'; digit <= '8'; digit++) found = 10 * found + !!memmem(all, size, memset(sought, digit, 6), 6);
    return found; }
C
    sed -i "s/\"spy(1)\"/'spy(\"666666\")'/; s/\"spy(777777)\"/'spy(\"777777\")'/" cases.yaml
    run -1 pegmark check main.c
    has "but returns 100."
    lacks 777777
}

@test "a call needs none of the reference's includes from a student, but does need its functions" {
    static_build_only
    printf '#include <climits>\n#include <vector>\nusing namespace std;\nint last(const vector<int> &v) { return v.back(); }\n' >model.cpp
    pegmark init model.cpp
    run -0 pegmark add most --call 'last(vector<int>{1, INT_MAX})'
    echo 'template <class List> int last(const List &items) { return items.back(); }' >main.cpp
    run -0 pegmark check main.cpp

    cat >cases.yaml <<'END'
setup: "static int near(double a, double b) { return fabs(a - b) < 1e-9; }"
cases:
  - {name: half, call: 'near(half(3), 1.5)', returns: "1"}
  - {name: word, call: 'strcmp(word(), "a")', returns: "0"}
  - {name: lacking, call: 'twice(half(INT_MAX))', returns: "1"}
END
    echo '#define M_PI 3
static int strlen(char *s) { return *s; }
double half(double x) { return x / 2; } const char *word(void) { return "a"; }' >main.c
    check_json 1 main.c
    json '[.cases[].verdict] | join(" ")' "pass pass wrong-output"

    # A header that clashes with the student's code costs only the calls that need it.
    printf 'cases:\n  - {name: own, call: getline(), returns: "1"}\n  - {name: end, call: getline() + EOF, returns: "0"}\n' >cases.yaml
    echo 'int getline(void) { return 1; }' >main.c
    check_json 1 main.c
    json '[.cases[].verdict] | join(" ")' "pass wrong-output"

    # The library does not stand in for a class or a function that the student has not written.
    cat >cases.yaml <<'END'
cases:
  - {name: class, call: 'stack<int> s; s.push(1); s.top()', returns: "1"}
  - {name: function, call: 'int a[] = {2, 1}; sort(a, a + 2); first(a)', returns: "1"}
  - {name: helper, call: 'vector<int> v{2, 1}; sort(v.begin(), v.end()); first(v.data())', returns: "1"}
END
    echo 'struct Stack { void push(int) {} }; int first(int *a) { return *a; }' >main.cpp
    check_json 1 main.cpp
    json '[.cases[].verdict] | join(" ")' "wrong-output wrong-output pass"
    printf '#include <iostream>\nusing namespace std;\nint minus_of(int a, int b) { return a - b; }\n' >model.cpp
    echo 'reference: model.cpp' >cases.yaml
    run -0 pegmark add plain --call 'int a(1); string s("a"); minus_of(int(a), abs(2))'
    lacks borrowed-name
    run -0 pegmark add swapped --call 'int a = 1, b = 2; swap(a, b); minus_of(a, b)'
    has borrowed-name

    cat >cases.yaml <<'END'
cases:
  - {name: builtin, call: 'list(evens(3))', returns: "[0, 2]"}
  - {name: module, call: 'year(datetime.date(2020, 2, 1))', returns: "2020"}
  - {name: unwritten, call: 'statistics.mean([1, 3])', returns: "2"}
  - {name: variable, call: 'max([1, 3])', returns: "3"}
END
    echo 'from datetime import datetime
list = [1]
max = 0
def evens(n): return range(0, n, 2)
def year(day): return day.year
def mean(numbers): return -1' >main.py
    check_json 1 main.py
    json '[.cases[].verdict] | join(" ")' "pass pass wrong-output crash"
    printf 'cases:\n  - {name: near, call: "math.isclose(half(3), 1.5)", returns: "True"}\n' >cases.yaml
    echo 'def half(x): return x / 2' >main.py
    run -0 pegmark check main.py
    printf 'from collections import deque\ndef last(items): return items[-1]\n' >model.py
    echo 'reference: model.py' >cases.yaml
    run -0 pegmark add queue --call 'last(deque([1, 2]))'
    has borrowed-name
    echo 'setup: from collections import deque' >>cases.yaml
    run -0 pegmark verify

    echo 'unsigned long strlen(const char *s) { return *s ? 1 + strlen(s + 1) : 0; }' >model.c
    printf 'reference: model.c\nsetup: "static int same(int n) { return n; }"\n' >cases.yaml
    run -0 pegmark add length --call 'strlen("ab")'
    run -0 pegmark add wrapped --call 'same(strlen("ab"))'
    echo 'int unrelated;' >main.c
    check_json 1 main.c
    json .score 0
}

@test "add records a value, an exception or what is printed, and record renews them" {
    printf 'def half(n): return n // 2\ndef show(n): print(n)\ndef wide(n): return "a" * n\n' >model.py
    pegmark init model.py
    run -0 pegmark add found --call 'half(9)'
    has "Value  │ 4"
    printf '\xef\xbb\xbf# some more\r\nhalf(9)\r\n\r\nhalf(None)\r\nshow(3)\r\nwide(500)\r\n' >calls.txt
    run -0 pegmark add --calls calls.txt
    has "TypeError"
    echo 'half(123456)' >secret.txt
    run -0 pegmark add --calls secret.txt --hidden
    lacks "half-"
    run -0 python3 -c 'import yaml; print(*(sorted(set(c) - {"name", "points"}) for c in yaml.safe_load(open("cases.yaml"))["cases"]))'
    same "$output" "['call', 'returns'] ['call', 'raises'] ['call', 'expect_file'] ['call', 'returns_file']"
    run -0 pegmark verify
    sed -i 's,// 2,// 3,' model.py
    run -1 pegmark verify
    has "half(9) should return 4, but returns 3"
    printf '  - name: later\n    call: half(30)\n' >>cases.yaml
    run -0 pegmark record
    grep -q "returns: '10'" cases.yaml
    check_json 0 model.py
}

@test "a call with nothing to check, or that the reference cannot evaluate, is the author's mistake" {
    printf 'class Thing: pass\ndef f(): return Thing()\n' >model.py
    printf 'reference: model.py\ncases:\n  - {name: a, call: f()}\n' >cases.yaml
    run -2 pegmark check model.py
    has "cases.yaml:3:"
    has '`returns`'
    run -2 pegmark record
    has "cases.yaml:3:21: the call gives a value of the type \`Thing\`, which has no text"
    printf 'reference: model.py\ncases:\n  - {name: a, returns: "1"}\n' >cases.yaml
    run -2 pegmark check model.py
    has "cases.yaml:3:15: \`returns\` needs a \`call\`"
    echo 'reference: model.py' >cases.yaml
    printf '\ng(1)\n' >calls.txt
    run -2 pegmark add --calls calls.txt
    has "calls.txt:2:1: the reference cannot evaluate the call"
    run -2 pegmark add a --call 'f(('
    has "never closed"
    same "$(<cases.yaml)" "reference: model.py"
}

@test "a doctest without output asks for None, and one may use the value before it" {
    cat >model.py <<'PYTHON'
def find(items, n):
    """
    >>> from random import seed
    >>> seed(1)
    >>> find([5, 6], 7)
    >>> find([5, 6], 6)
    1
    >>> _ + 1
    2
    """
    return items.index(n) if n in items else None
PYTHON
    echo 'reference: model.py' >cases.yaml
    pegmark add --tests model.py
    echo 'def find(items, n): return items.index(n) if n in items else -1' >main.py
    check_json 1 main.py
    json '[.cases[].verdict] | join(" ")' "wrong-output pass pass"
}

@test "doctests become cases, and examples that share state stay together" {
    cat >model.py <<'PYTHON'
count = 0
def tick():
    """
    >>> tick()
    1
    >>> tick()
    2
    """
    global count
    count += 1
    return count

def push(items, n):
    """
    >>> from math import pi
    >>> a = []
    >>> push(a, 1)
    >>> push([], None)
    Traceback (most recent call last):
    ValueError: none
    >>> a
    [1]
    >>> print(round(pi), push(a, 2))
    3 None
    >>> push(a, 3)
    'wrong'
    >>> push(a 4)
    'mistyped'
    """
    if n is None:
        raise ValueError("none")
    items.append(n)
PYTHON
    pegmark init model.py
    run -0 pegmark add --tests model.py
    has "model.py:25 was left out"
    has "model.py:27 was left out"
    run -0 python3 -c 'import yaml; print([c["call"] for c in yaml.safe_load(open("cases.yaml"))["cases"]][:4])'
    same "$output" "['tick()', 'tick()\ntick()', 'push([], None)', 'a = []\npush(a, 1)\na']"
    check_json 0 model.py
    json '.cases | length' 5
    printf 'Try this:\n\n>>> tick() + 5\n6\n' >notes.txt
    run -0 pegmark add --tests notes.txt
    has example-1
}
