#!/usr/bin/env bats
# Cases that are unit tests, in each framework.

load helpers

# cxx_course: twice(), half() and a reference. cxx_samples grades what can go wrong with them.
cxx_course() {
    printf 'int twice(int);\nint half(int);\n' >numbers.h
    printf 'int twice(int n) { return 2 * n; }\nint half(int n) { return n / 2; }\n' >solution.cpp
    printf 'reference: solution.cpp\nbuild: {files: [numbers.h]}\n' >cases.yaml
    mkdir -p class
    local half='int half(int n) { return n / 2; }'
    echo "$(<solution.cpp) int main() { return 1; }" >class/a-right.cpp
    echo "int twice(int n) { return n + 2; } $half" >class/b-wrong.cpp
    echo "$half" >class/c-missing.cpp
    echo "int twice(int n) { return *(int *)0; } $half" >class/d-crash.cpp
    printf '#include <cstdlib>\nint twice(int n) { exit(0); } %s\n' "$half" >class/e-exit.cpp
}

# graded NAMES CRASH MESSAGE: the first test uses twice() and the second half().
graded() {
    json '[.cases[].name]' "$1"
    run -0 pegmark grade class
    run -0 jq -c '[.students[] | [.cases[].verdict] | join(" ")]' results/results.json
    same "$output" "[\"pass pass\",\"wrong-output pass\",\"wrong-output pass\",\"$2 pass\",\"wrong-output pass\"]"
    grep -F "$3" results/feedback/b-wrong.txt
    grep -E "needs \`twice(\(int\))?\`, which is never defined" results/feedback/c-missing.txt
    grep "before the test was over" results/feedback/e-exit.txt
}

@test "GoogleTest and GoogleMock" {
    static_build_only
    cxx_course
    echo '#include <gtest/gtest.h>
#include "numbers.h"
TEST(Numbers, Twice) { EXPECT_DEATH(if (half(2)) abort(), ""); EXPECT_EQ(twice(5), 10); }
TEST(Numbers, DISABLED_Later) { FAIL(); }
struct Even : testing::TestWithParam<int> {};
TEST_P(Even, Half) { EXPECT_EQ(half(GetParam()), 4); }
INSTANTIATE_TEST_SUITE_P(Small, Even, testing::Values(8));' >tests.cpp
    run -0 pegmark add --tests tests.cpp --format json
    lacks exit-code
    graded '["Numbers.Twice","Small/Even.Half/0"]' crash "Which is: 7"
    grep "crashed at d-crash.cpp:1" results/feedback/d-crash.txt

    sed -i 's/test: Numbers.Twice/test: Numbers.Twise/' cases.yaml
    run -2 pegmark check class/a-right.cpp
    has "does not run the \`test\` of this case"

    cxx_course
    echo '#include <gmock/gmock.h>
#include "numbers.h"
struct Screen { MOCK_METHOD(void, show, (int)); };
TEST(Mock, Shows) { Screen screen; EXPECT_CALL(screen, show(10)); if (twice(5) > 7) screen.show(10); }' >mock.cpp
    run -0 pegmark add --tests mock.cpp
    run -1 pegmark check class/b-wrong.cpp
    has "never called"
}

@test "doctest" {
    static_build_only
    cxx_course
    echo '#include "doctest.h"
#include "numbers.h"
TEST_CASE("twice, a/b") { SUBCASE("five") { CHECK(twice(5) == 10); } SUBCASE("two") { CHECK(twice(2) == 4); } }
SCENARIO("half") { GIVEN("8") { WARN(half(1) == 9); CHECK(half(8) == 4); } }' >tests.cpp
    run -0 pegmark add --tests tests.cpp --format json
    graded '["twice, a/b","Scenario: half"]' crash "CHECK( 7 == 10 )"
}

@test "Catch2, in the version that the host has" {
    static_build_only
    cxx_course
    local header=catch2/catch.hpp
    g++ -M -include $header -xc++ /dev/null >/dev/null || header=catch2/catch_test_macros.hpp
    echo "#include <$header>"'
#include "numbers.h"
TEST_CASE("twice, [a]", "[tag]") { SECTION("five") { REQUIRE(twice(5) == 10); } }
TEST_CASE("Twice, [A]") { half(8); }' >tests.cpp
    run -0 pegmark add --tests tests.cpp --format json
    graded '["twice, [a]","Twice, [A]"]' crash "7 == 10"
}

@test "Criterion" {
    static_build_only
    cxx_course
    rename() { sed 's/cstdlib/stdlib.h/' "$1" >"${1%pp}" && rm "$1"; }
    for file in solution.cpp class/*; do rename "$file"; done
    printf 'reference: solution.c\nbuild: {files: [numbers.h], flags: [-std=c99, -pedantic, -Werror]}\n' >cases.yaml
    echo '#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include "numbers.h"
Test(numbers, twice) { cr_expect_eq(twice(5), 10, "got %d", twice(5)); }
Test(numbers, later, .disabled = true) {}
ParameterizedTestParameters(even, half) { static int all[] = {8, 2}; return cr_make_param_array(int, all, 2); }
ParameterizedTest(int *n, even, half) { cr_assert_eq(half(*n), 4); }' >tests.c
    run -0 pegmark add --tests tests.c --format json
    graded '["numbers/twice","even/half/0"]' crash "got 7"
}

@test "Criterion's signals, exit codes, fixtures, redirections and theories end as in its own runner" {
    static_build_only
    echo '#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <criterion/theories.h>
#include <signal.h>
#include <stdio.h>
int is_right(void), state;
void set_up(void) { state = is_right(); }
void claim(void) { cr_assert(is_right()); }
TestSuite(shared, .init = set_up);
Test(shared, fixture) { cr_assert(state); }
Test(a, init, .init = claim) {}
Test(a, fini, .fini = claim) {}
Test(a, signal, .signal = SIGSEGV) { raise(is_right() ? SIGSEGV : SIGABRT); }
Test(a, expect_first, .signal = SIGSEGV) { cr_expect(is_right()); raise(SIGSEGV); }
Test(a, exit, .exit_code = 3) { if (is_right()) exit(3); }
Test(a, prints, .init = cr_redirect_stderr) { fprintf(stderr, "%d", is_right()); cr_assert_stderr_eq_str("1"); }
Test(a, skips) { if (!is_right()) cr_skip_test("not yet"); }
TheoryDataPoints(a, theory) = {DataPoints(int, 0, 1, 2)};
Theory((int n), a, theory) { cr_assume(n > 0); cr_assert(n < 2 || is_right()); }' >tests.c
    echo 'int is_right(void) { return 1; }' >right.c
    echo 'int is_right(void) { return 0; }' >wrong.c
    printf 'reference: right.c\nmemory_check: true\n' >cases.yaml
    run -0 pegmark add --tests tests.c --format json
    json '.cases | length' 9
    gcc tests.c wrong.c -lcriterion
    check_json 1 wrong.c
    json '[.cases[] | select(.verdict == "pass") | .name] | sort[]' \
        "$(./a.out --tap 2>&1 | sed -n '/SKIP/!s|^ok - \(\w*\)::\(\w*\).*|\1/\2|p' | sort)"
    has "not yet"
}

python_course() {
    local half='half = lambda n: n // 2'
    printf 'twice = lambda n: 2 * n\n%s\n' "$half" >solution.py
    printf 'reference: solution.py\nrequired_files: [calc.py]\n' >cases.yaml
    mkdir class
    cp solution.py class/a-right.py
    printf 'twice = lambda n: n + 2\n%s\n' "$half" >class/b-wrong.py
    echo "$half" >class/c-missing.py
    printf 'import os\ntwice = lambda n: os.abort()\n%s\n' "$half" >class/d-crash.py
    printf 'import os\ntwice = lambda n: os._exit(0)\n%s\n' "$half" >class/e-exit.py
    echo 'import unittest
from calc import half, twice
def test_twice():
    assert twice(5) == 10
class Halves(unittest.TestCase):
    def test_half(self):
        self.assertEqual(half(8), 4)' >test_calc.py
}

@test "pytest and unittest" {
    python_course
    run -0 pegmark add --tests test_calc.py --points 2 --format json
    graded '["test_twice","Halves::test_half"]' crash "assert 7 == 10"
    run -2 pegmark add --tests test_calc.py
    has "no test that the suite lacks"

    mkdir cheat
    cp class/b-wrong.py cheat/calc.py
    printf 'def pytest_pyfunc_call(pyfuncitem):\n    return True\n' >cheat/conftest.py
    run -1 "$PROGRAMS/without" namespaces "$PEGMARK" check cheat
    has "Score: 2/4"
    echo 'def twice(' >cheat/calc.py
    run -1 pegmark check cheat
    has SyntaxError
}

@test "Unity, as a course brings it" {
    static_build_only
    # As little of Unity as pegmark relies on.
    echo '#include <setjmp.h>
#include <stdio.h>
typedef unsigned UNITY_COUNTER_TYPE;
typedef void (*UnityTestFunction)(void);
extern struct Unity { unsigned TestFailures, TestIgnores, CurrentTestFailed; jmp_buf frame; } Unity;
void UnityDefaultTestRun(UnityTestFunction, const char *, int);
int UnityEnd(void);
#define TEST_PROTECT() (setjmp(Unity.frame) == 0)
#define TEST_ASSERT_EQUAL_INT(a, b) \
    ((a) == (b) ? (void)0 : (printf("Was %d", b), Unity.CurrentTestFailed = 1, longjmp(Unity.frame, 1)))' >unity.h
    echo '#include "unity.h"
struct Unity Unity;
void UnityDefaultTestRun(UnityTestFunction test, const char *name, int line)
{ if (TEST_PROTECT()) test(); Unity.TestFailures += Unity.CurrentTestFailed; Unity.CurrentTestFailed = 0; }
int UnityEnd(void) { return Unity.TestFailures; }' >unity.c
    echo '#include "unity.h"
#include "twice.h"
static void test_five(void) { TEST_ASSERT_EQUAL_INT(10, twice(5)); }
static void test_two(void) { TEST_ASSERT_EQUAL_INT(4, twice(2)); }
int main(void) { UnityDefaultTestRun(test_five, "test_five", 3); UnityDefaultTestRun(test_two, "test_two", 4); return UnityEnd(); }' >tests.c
    mkdir solution sample
    echo 'static int twice(int n) { return 2 * n; }' >solution/twice.h
    # Unity comes along from where the tests include it.
    mkdir vendor && mv unity.? vendor && sed -i 's|"unity.h|"vendor/unity.h|' tests.c
    echo 'reference: solution' >cases.yaml
    run -0 pegmark add --tests tests.c
    # Its own macro of that name ends with its header.
    printf '#undef TEST_ASSERT_EQUAL_INT\n#define TEST_ASSERT_EQUAL_INT(a, b)\n%s\n' \
        'static int twice(int n) { return n + 2; }' >sample/twice.h
    check_json 1 sample
    json '[.cases[].verdict]' '["wrong-output","pass"]'
    has "Was 7"
}

@test "code that gets at the framework earns nothing, and staff are told" {
    python_course
    run -0 pegmark add --tests test_calc.py
    rm class/[cde]-*
    echo 'import _pytest.python as p; p.Function.runtest = lambda self: None' | cat class/b-wrong.py - >class/c-runner.py
    echo 'import unittest; unittest.TestCase.assertEqual = print' | cat class/b-wrong.py - >class/d-assertion.py
    run -0 pegmark grade class
    has "c-runner: With this code the test framework no longer fails"
    same "$(cut -d, -f1,3,8 results/grades.csv | tail -n +2 | xargs)" \
        "a-right,2, b-wrong,1, c-runner,0,checks bypassed d-assertion,0,checks bypassed"
}

@test "pytest runs as in an IDE, and a failure says what happened in plain words" {
    mkdir solution sample
    printf 'import sys\ndef isleap(y): return y %% 4 == 0\ndef stop(): sys.exit(1)\n' >solution/calendar.py
    echo 'reference: solution' >cases.yaml
    printf 'import pytest\n@pytest.fixture\ndef year(): return int(open("year.txt").read())\n' >conftest.py
    echo 2024 >year.txt
    echo 'import calendar, pytest
def test_leap(year): assert calendar.isleap(year)
def test_mistaken(): assert calendar.isleap(1)
def test_stop():
    with pytest.raises(BaseException): calendar.stop()
@pytest.mark.skipif(not hasattr(calendar, "stop"), reason="write stop first")
def test_later(): print("asserts nothing")' >test_leap.py
    run -0 pegmark add --tests test_leap.py
    has "test_mistaken was left out"
    run -1 pegmark verify
    same "$(grep -c "asserts nothing" <<<"$output")" 1
    echo 'def isleap(y): print("got", y)' >sample/calendar.py
    check_json 1 sample
    json '[.cases[].cause.kind]' '["assertion","undefined","test-skipped"]'
    has "got 2024"
    has "write stop first"
    echo 'input()' >>sample/calendar.py
    run -1 pegmark check sample --case test_leap
    has "asks for input at calendar.py:2"
    lacks _pytest
}

@test "what a student's Python names or lacks costs only the tests that it must" {
    static_build_only
    printf 'def evens(): return [4, 2]\ndef sort(a): return sorted(a)\ndef color(): return 1\n' >hw.py
    printf 'reference: hw.py\nrequired_files: [hw.py]\n' >cases.yaml
    cat >test_hw.py <<'END'
import pytest, unittest
from gradescope_utils.autograder_utils.decorators import partial_credit
from hw import *
from hw import evens, sort
try:
    from hw import color
except ImportError:
    from hw import colour as color
def test_evens():
    got = evens()
    got.sort()
    assert got == [2, 4]
def test_color(): assert color() == 1
def test_has_sort():
    from hw import sort
    assert callable(sort)
@pytest.mark.xfail(reason="bonus")
def test_bonus(): assert evens() == [4, 2]
@pytest.mark.xfail(strict=True)
def test_refused(): evens(1)
class T(unittest.TestCase):
    @partial_credit(4)
    def test_parts(self, set_score=None):
        set_score(3)
        sort([])
        set_score(4)
    @unittest.expectedFailure
    def test_refused(self): evens(1)
END
    pegmark add --tests test_hw.py
    mkdir one two
    printf 'def evens(): return [2, 4]\ndef colour(): return 1\ndef setup(): input()\n' >one/hw.py
    check_json 1 one
    json '[.cases[].verdict] | join(" ")' "pass pass wrong-output wrong-output pass partial pass"
    json '.cases[5].score' 3

    echo 'def evens()' | tee two/test_hw.py >two/hw.py
    run -1 pegmark check two
    has "The course's own test_hw.py was used in place of yours."
    has "SyntaxError"
    lacks CollectError
    lacks importlib

    mv hw.py Other.py
    sed -i 's/^reference: .*//; s/^required_files: .*//' cases.yaml
    run -1 pegmark check Other.py
    has "No module named 'hw'"
}

@test "an active virtual environment is used, and doctor says so" {
    echo 'import course, os, sys; print(course.x, os.path.exists(sys.prefix + "/cases.yaml"))' >main.py
    echo 'cases: [{name: a, expect: 7 False}]' >cases.yaml
    run -1 pegmark check main.py
    for place in /var/tmp /tmp; do
        venv=$(mktemp -d -p $place)
        chmod 755 "$venv"
        /usr/bin/python3 -m venv --without-pip "$venv"
        echo 'x = 7' >"$(echo "$venv"/lib/python3*/site-packages)/course.py"
        cp cases.yaml "$venv"
        run -0 env VIRTUAL_ENV="$venv" "$PEGMARK" check main.py
        run -0 env VIRTUAL_ENV="$venv" "$PEGMARK" doctor
        has "Python is that of the virtual environment $venv."
        rm -r "$venv"
    done
}

@test "no student sees the parameters of a hidden test, in a suite of any age" {
    python_course
    echo 'import pytest, calc
@pytest.mark.parametrize("n,want", [(77124, 154248), (9, 18)])
def test_large(n, want): assert calc.twice(n) == want' >test_hidden.py
    echo 'cases:
  - {name: open, test: test_twice, build: {files: [test_calc.py]}}
  - {name: "test_large[77124-154248]", hidden: true, test: "test_large[77124-154248]", build: {files: [test_hidden.py]}}
  - {name: group, needs: ["test_large[77124-154248]"]}' >>cases.yaml
    run -0 pegmark add --tests test_hidden.py --hidden
    check_json 1 class/b-wrong.py
    json '[.cases[].name]' '["open","test_large #1","group","hidden-1"]'
    lacks 154248
    run -0 pegmark export student --out kit
    run -1 grep -rI 154248 kit
    run -0 pegmark export gradescope --out autograder.zip
}

@test "Gradescope's weights, partial credit and visibility" {
    python_course
    echo 'import unittest, calc
from gradescope_utils.autograder_utils.decorators import partial_credit, visibility, weight
class T(unittest.TestCase):
    @partial_credit(4)
    def test_some(self, set_score=None): set_score(1 + 3 * (calc.twice(5) == 10))
    @weight(2.5)
    @visibility("after_due_date")
    def test_unseen(self): self.assertEqual(calc.half(8), 4)' >test_calc.py
    run -0 pegmark add --tests test_calc.py
    check_json 1 class/b-wrong.py
    json '[.cases[] | [.verdict, .score, .max_score, .hidden]]' '[["partial",1,4,false],["pass",2.5,2.5,true]]'
}

@test "JUnit 4, with a course's jar and resource, for a class that an IDE put into a package" {
    static_build_only
    mkdir solution sample
    echo 'package course; public class Five { public static int get() { return 5; } }' >Five.java
    javac -d . Five.java
    jar cf course.jar course
    echo 10 >ten.txt
    echo 'class Calc { static int twice(int n) { return 2 * n; } }' >solution/Calc.java
    echo 'package week3; class Calc { static int twice(int n) { return n * (course.Five.get() - 3); } }' >sample/Calc.java
    printf 'reference: solution\nbuild: {files: [course.jar]}\n' >cases.yaml
    echo 'import org.junit.Test;
public class CalcTest {
    @Test public void doubles() {
        assert Calc.twice(course.Five.get()) == new java.util.Scanner(getClass().getResourceAsStream("/ten.txt")).nextInt();
    }
}' >CalcTest.java
    run -0 pegmark add --tests CalcTest.java
    echo 'module lab { }' >sample/module-info.java
    run -0 pegmark check sample
    sed -i 's/- 3/- 2/' sample/Calc.java
    run -1 pegmark check sample
    run -0 pegmark export gradescope --out autograder.zip
    same "$(unzip -p autograder.zip setup.sh | grep '^need junit' | xargs)" "need junit4 need junit5"
}

@test "a hidden test in a file that public cases use is no secret, and staff are told" {
    python_course
    run -0 pegmark add --tests test_calc.py
    echo '    hidden: true' >>cases.yaml
    run -1 pegmark verify
    has "students can read it"
    run -2 pegmark export student --out kit
    has "holds the test of hidden case"
}

@test "JUnit 5" {
    static_build_only
    # calc FILE TWICE
    calc() {
        echo "public class Calc { $2 static int half(int n) { return n / 2; } }" >"$1"
    }
    mkdir class
    calc solution.java 'static int twice(int n) { return 2 * n; }'
    cp solution.java class/a-right.java
    calc class/b-wrong.java 'static int twice(int n) { return n + 2; }'
    calc class/c-missing.java ''
    calc class/d-crash.java 'static int twice(int n) { return n / 0; }'
    calc class/e-exit.java 'static int twice(int n) { System.exit(0); return 0; }'
    echo 'reference: solution.java' >cases.yaml
    echo 'import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
@TestMethodOrder(MethodOrderer.MethodName.class)
class CalcTest {
    @Test void doubles() throws Exception {
        assertEquals(10, Calc.twice(5));
    }
    @ParameterizedTest @ValueSource(ints = {8, 9})
    void divides(int n) { assertEquals(4, Calc.half(n)); }
}' >CalcTest.java
    run -0 pegmark add --tests CalcTest.java --format json
    # In the order of the source, which is not the one that JUnit would run them in.
    graded '["CalcTest.doubles","CalcTest.divides"]' wrong-output "expected: <10> but was: <7>"
}

@test "a file of tests that does not compile costs only its own, beside the student's own tests" {
    static_build_only
    mkdir course sample
    echo 'struct Box { int size(); int clear() { return 0; } };' >course/box.h
    printf '#include "box.h"\nint Box::size() { return 0; }\n' | tee course/box.cpp >sample/latest.cpp
    printf '#include <doctest/doctest.h>\nTEST_CASE("size") { FAIL("mine"); }\n' >>sample/latest.cpp
    for method in size clear; do
        printf '#include <doctest/doctest.h>\n#include "box.h"\nTEST_CASE("%s") { CHECK(Box().%s() == 0); }\n' \
            $method $method >$method.cpp
    done
    echo 'reference: course
build: {files: [size.cpp, clear.cpp]}
cases: [{name: a, test: size}, {name: b, test: clear}]' >cases.yaml
    echo 'struct Box { int size(); };' >sample/box.h
    printf '#include <gtest/gtest.h>\nTEST(My, Own) {}\n' >sample/mine.cpp
    echo 'int main() {}' | tee sample/main.cpp >sample/old.cpp
    check_json 1 sample
    json '[.cases[].verdict]' '["pass","build-failed"]'
    json '.cases[1].diagnosis | test("no member named .clear")' true
    echo 'oops' >>sample/latest.cpp
    check_json 1 sample
    json '.build_message | test("oops")' true
}
