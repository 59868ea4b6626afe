#!/usr/bin/env bats
# Cases that are unit tests, in each framework.

load helpers

# cxx_course: twice(), half() and a reference. cxx_samples grades what can go wrong with them.
cxx_course() {
    printf 'int twice(int);\nint half(int);\n' >numbers.h
    printf 'int twice(int n) { return 2 * n; }\nint half(int n) { return n / 2; }\n' >solution.cpp
    printf 'reference: solution.cpp\nbuild: {files: [numbers.h]}\n' >cases.yaml
    mkdir class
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

@test "GoogleTest" {
    static_build_only
    cxx_course
    echo '#include <gtest/gtest.h>
#include "numbers.h"
TEST(Numbers, Twice) { EXPECT_EQ(twice(5), 10); }
TEST(Numbers, DISABLED_Later) { FAIL(); }
struct Even : testing::TestWithParam<int> {};
TEST_P(Even, Half) { EXPECT_EQ(half(GetParam()), 4); }
INSTANTIATE_TEST_SUITE_P(Small, Even, testing::Values(8));' >tests.cpp
    run -0 pegmark add --tests tests.cpp --format json
    graded '["Numbers.Twice","Small/Even.Half/0"]' crash "Which is: 7"
    grep "crashed at d-crash.cpp:1" results/feedback/d-crash.txt

    sed -i 's/test: Numbers.Twice/test: Numbers.Twise/' cases.yaml
    run -2 pegmark check class/a-right.cpp
    has "cases.yaml:7:11: \`build.files\` has no test \`Numbers.Twise\`"
    sed -i 's/Numbers.Twise/Numbers.DISABLED_Later/' cases.yaml
    run -2 pegmark grade class
    has "does not run the \`test\` of this case"
}

@test "doctest" {
    static_build_only
    cxx_course
    echo '#include "doctest.h"
#include "numbers.h"
TEST_CASE("twice, a/b") { SUBCASE("five") { CHECK(twice(5) == 10); } SUBCASE("two") { CHECK(twice(2) == 4); } }
SCENARIO("half") { GIVEN("8") { CHECK(half(8) == 4); } }' >tests.cpp
    run -0 pegmark add --tests tests.cpp --format json
    graded '["twice, a/b","Scenario: half"]' crash "CHECK( 7 == 10 )"
}

@test "Catch2" {
    static_build_only
    cxx_course
    echo '#include <catch2/catch.hpp>
#include "numbers.h"
TEST_CASE("twice, [a]", "[tag]") { SECTION("five") { REQUIRE(twice(5) == 10); } }
TEST_CASE("half") { REQUIRE(half(8) == 4); }' >tests.cpp
    run -0 pegmark add --tests tests.cpp --format json
    graded '["twice, [a]","half"]' crash "7 == 10"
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
    void halves(int n) { assertEquals(4, Calc.half(n)); }
}' >CalcTest.java
    run -0 pegmark add --tests CalcTest.java --format json
    graded '["CalcTest.doubles","CalcTest.halves"]' wrong-output "expected: <10> but was: <7>"
}

@test "a file of tests that does not compile costs only its own, beside the student's own tests" {
    static_build_only
    mkdir course sample
    echo 'struct Box { int size(); int clear() { return 0; } };' >course/box.h
    printf '#include "box.h"\nint Box::size() { return 0; }\n' | tee course/box.cpp >sample/box.cpp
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
    echo 'oops' >>sample/box.cpp
    check_json 1 sample
    json '.build_message | test("oops")' true
}
