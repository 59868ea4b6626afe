#!/usr/bin/env bats
# A marker in each part of hidden calls and unit tests reaches nothing that a student gets.

load helpers

@test "hidden calls, examples, test names and parameters are in no report, kit, page or upload" {
    mkdir solution class
    echo 'def twice(n): return 2 * n' >solution/calc.py
    printf 'reference: solution\nrequired_files: [calc.py]\nlanguages: python\n' >cases.yaml
    echo 'twice("ZZcall")' >calls.txt
    printf '>>> from calc import twice\n>>> twice("ZZexample")\n%s\n' "'ZZexampleZZexample'" >examples.txt
    echo 'import pytest, calc
@pytest.mark.parametrize("word", ["ZZparameter"])
def test_ZZname(word):
    """ZZdescription
    >>> "an example makes it no less a file of tests"
    """
    assert calc.twice(word) == 2 * word, "ZZmessage"' >test_ZZfile.py
    pegmark add open --call 'twice(1)'
    pegmark add --hidden --calls calls.txt
    pegmark add --hidden --tests examples.txt
    pegmark add --hidden --tests test_ZZfile.py

    echo 'def twice(n): print(n)' >class/prints_101_1_calc.py
    echo 'def twice(n): raise ValueError(n)' >class/raises_102_2_calc.py
    echo 'def thrice(n): pass' >class/lacks_103_3_calc.py
    printf '%s\n' 'Student,ID,Lab (5)' 'Points Possible,,4' A,101, B,102, C,103, >book.csv
    pegmark grade class --gradebook book.csv
    mkdir shown sample runtime
    cp -r results/{feedback,gradebook.csv} shown
    unzip -q results/feedback.zip -d shown/upload
    cp class/prints* sample/calc.py
    for format in json junit tap; do
        run -1 pegmark check sample --format $format
        printed >shown/$format
    done
    pegmark export student --out shown/kit
    pegmark --version | cut -d' ' -f2 >runtime/VERSION
    pegmark export page --runtime runtime --out page
    jq -r '.files[] | @base64d' page/suite.json | cat - page/suite.json >shown/page
    grep -q 'twice(1)' shown/page
    pegmark export gradescope --out autograder.zip
    unzip -q autograder.zip -d source
    mv sample submission
    bash source/run_autograder
    cp results/results.json shown/gradescope
    same "$(jq '.tests | length' shown/gradescope)" 4
    run -1 grep -rI ZZ shown

    run -1 pegmark check submission --reveal
    for part in call example name parameter message file; do
        has "ZZ$part"
    done
}

@test "no kit is written with a fixture that only hidden tests use" {
    echo 'def twice(n): return 2 * n' >calc.py
    printf 'reference: calc.py\nrequired_files: [calc.py]\n' >cases.yaml
    printf '@pytest.fixture(name="large")\ndef make(small): return 77124 * small\n' >large.txt
    printf 'import pytest\n@pytest.fixture\ndef small(): return 1\n@pytest.fixture(autouse=True)\ndef seeded(): pass\n' | tee small.txt | cat - large.txt >conftest.py
    printf 'import calc\ndef test_open(small): assert calc.twice(small) == 2\n' >test_open.py
    printf 'import calc, pytest\ndef test_far(small, large, seeded): assert calc.twice(large) > large\n' >test_far.py
    pegmark add --tests test_open.py
    pegmark add --hidden --tests test_far.py
    run -2 pegmark export student --out kit
    has "conftest.py holds \`large\`, which only hidden tests use; move it to test_far.py"
    lacks small
    lacks seeded
    [[ ! -e kit ]]

    cp small.txt conftest.py
    cat large.txt >>test_far.py
    pegmark export student --out kit
    run -1 grep -rI 77124 kit
}

@test "a compiler quotes no line of a file that mixes public and hidden tests" {
    static_build_only
    mkdir solution sample
    echo 'class Calc { static int twice(int n) { return 2 * n; } }' >solution/Calc.java
    echo 'class Calculator {}' >sample/Calculator.java
    echo 'public class CalcTest {
    Calc unused;
    @org.junit.Test public void open() { assert Calc.twice(1) == 2; }
    @org.junit.Test public void unseen() { assert Calc.twice(77124) == 154248; }
}' >CalcTest.java
    echo 'reference: solution
build: {files: [CalcTest.java]}
cases: [{name: a, test: CalcTest.open}, {name: b, test: CalcTest.unseen, hidden: true}]' >cases.yaml
    run -1 pegmark check sample
    has "cannot find symbol"
    lacks 154248
}

@test "a warning does not tell what a hidden case's flags hold" {
    echo 'cases: [{name: open, expect: 2}, {name: far, hidden: true, build: {flags: [-DN=987654]}, expect: 1975308}]' >cases.yaml
    printf '%s\n' '#include <stdio.h>' '#ifndef N' '#define N 1' '#endif' \
        'int main(void) { short twice = 2 * N; printf("%d\n", twice); }' >main.c
    run -1 pegmark check main.c
    lacks 1975308
}
