#!/usr/bin/env bats
# pegmark hunt on numbers, text, arguments and calls. `make bench-course` measures it on real courses.

load helpers

hunt() {
    run "-$1" --separate-stderr pegmark hunt --effort 1 --time 3000 --format json "${@:2}"
}

# c FILE BODY: a C program with that body.
c() {
    mkdir -p "$(dirname "$1")"
    printf '#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) {\n%s\n}\n' "$2" >"$1"
}

MEAN='int n, x[9]; double sum = 0; scanf("%d", &n);
    for (int i = 0; i < n; i++) { scanf("%d", &x[i]); sum += x[i]; }
    printf("%.2f\n", sum / n);'

@test "a count keeps step with its list, within the reference's array and the kinds that are shown" {
    c mean.c "$MEAN"
    echo '{reference: mean.c, cases: [{name: a, input: 6 4 8 1 7 2 2, expect: "4.00"}]}' >cases.yaml
    run --separate-stderr pegmark hunt --effort 1 --time 3000 --format json --add
    json .inferred '[{"input":"{n=1..12} {n of {1..20}}"}]'
    json '[.proposed[].input | split(" ") | map(tonumber) | .[0] == length - 1 and .[0] <= 9 and min > 0] | unique' '[true]'
    json '[(.added | length <= 12), any(.proposed[]; .description | contains("all values equal"))]' '[true,true]'
    # The mean of an empty list is nan, so that is not even a question.
    json '.questions | map([.about, .input, .expected])' '[["a negative number","1 -1\n","-1.00"],["the number 0","1 0\n","0.00"]]'
    run -0 pegmark verify
}

@test "the reference's limits give boundaries, which the cases name" {
    static_build_only
    c mark.c 'int mark; scanf("%d", &mark); puts(mark >= 90 ? "top" : mark >= 50 ? "pass" : "fail");'
    echo '{reference: mark.c, cases: [{name: a, input: 70, expect: pass}]}' >cases.yaml
    hunt 1 --add
    json '[.proposed[] | select(.description | test("just under 90|exactly 90")) | .input] | sort' '["89\n","90\n"]'
    json '[.proposed[].input | tonumber] | [min >= 1, max <= 100]' '[true,true]'
    hunt 0
    json .proposed '[]'
}

@test "the inferred shape can be pasted into the suite, and corrected" {
    static_build_only
    c sum.c 'int x, sum = 0; while (scanf("%d", &x) == 1 && x != 0) sum += x; printf("%d\n", sum);'
    printf 'reference: sum.c\ncases: [{name: a, input: 9 4 7 0, expect: 20}]\n' >cases.yaml
    run pegmark hunt --effort 1 --time 3000
    has "May there be a negative number? For ‹-1 0› the reference gives \`-1\`."
    printed | sed -n '/^  explore:/,/^$/{s/^  //; s/1\.\.20/-9..9/; p}' >>cases.yaml
    run --separate-stderr pegmark hunt --effort 1 --time 3000 --format json
    json '[.inferred, .questions, any(.proposed[]; .description | contains("only negative numbers"))]' '[[],[],true]'
    # After a 0 in the middle, the reference would not read the rest.
    json '[.proposed[].input | test("^(-?[1-9] )+0\n$")] | unique' '[true]'
}

@test "an input on which a read fails or a sanitizer objects is not used" {
    static_build_only
    c square.c 'int x = 1; scanf("%d", &x); printf("%d\n", x * x % 7);'
    echo '{reference: square.c, explore: {inputs: ["{1..999999}", "{1..9}.5"]},
        cases: [{name: a, input: 3, expect: 2}]}' >cases.yaml
    run --separate-stderr pegmark hunt --effort 1 --time 3000 --format json
    json '[.proposed[].input | test("^[0-9]+\n$") and tonumber <= 46340] | unique' '[true]'
}

@test "text is varied by the character, with the signs that the reference looks for" {
    static_build_only
    local count='int c, n = 0; while ((c = getchar()) != EOF) n += TEST; printf("%d\n", n);'
    c count.c "${count/TEST/c == \'z\' || c == \'!\'}"
    c class/no-sign.c "${count/TEST/c == \'z\'}"
    echo '{reference: count.c, cases: [{name: a, input: lazy, expect: 1}]}' >cases.yaml
    hunt 1 class
    json '.findings | map([.input, .students, .disputed])' '[["!\n",["no-sign"],false]]'
    json '.questions | map(.about) | index("a capital letter") != null' true
}

@test "arguments are varied, and expect_contains asks only for the answer" {
    static_build_only
    local larger='int a = atoi(argv[1]), b = atoi(argv[2]); printf("WORDS\n", a, a > b ? a : TIE);'
    larger=${larger/TIE/a < b ? b : TIE}
    c larger.c "$(sed 's/WORDS/Of %d and the other, %d is larger./; s/TIE/a/' <<<"$larger")"
    c class/other-words.c "$(sed 's/WORDS/%.0d: max %d/; s/TIE/a/' <<<"$larger")"
    c class/no-tie.c "$(sed 's/WORDS/%*d/; s/TIE/0/' <<<"$larger")"
    echo '{reference: larger.c, cases: [{name: a, args: [3, 8], expect_contains: 8}]}' >cases.yaml
    hunt 1 class --add
    json '.findings | map([.args, .students])' '[[["1","1"],["no-tie"]]]'
    run -0 pegmark check class/other-words.c
    run -1 pegmark check class/no-tie.c --case hunt-1
}

@test "what most of the class disputes, or no case has shown, is a finding but no case" {
    static_build_only
    local digits='int n, count = 0; scanf("%d", &n); while (TEST) { n /= 10; count++; } printf("%d\n", count);'
    c digits.c "${digits/TEST/n != 0 \&\& n != 1000}"
    for student in a b; do
        c "class/$student.c" "${digits/TEST/n != 0}"
    done
    c class/positive.c "${digits/TEST/n > 0 \&\& n != 1000}"
    echo '{reference: digits.c, cases: [{name: a, input: 123, expect: 3}]}' >cases.yaml
    hunt 1 class --add
    json '.findings | map([.input, .students, .disputed, .question])' \
        '[["-1\n",["positive"],false,"a negative number"],["1000\n",["a","b"],true,null]]'
    json .added '[]'
}

@test "the literals of a call are varied, and a function that no case calls is a question" {
    static_build_only
    mkdir class
    printf 'def top(xs): return max(xs)\ndef distinct(xs): return len(set(xs))\n' >lists.py
    sed 's/max(xs)/xs[-1]/' lists.py >class/last.py
    sed 's/set(xs)/xs/' lists.py >class/all.py
    cp lists.py class/right.py
    echo '{reference: lists.py, cases: [{name: a, call: "top([4, 2, 9])", returns: 9}]}' >cases.yaml
    hunt 1 class --add
    json '.findings | map([.call, .students, .question])' \
        '[["top([2, 1])",["last"],null],["distinct([1, 1])",["all"],"a call of this function"]]'
    run -0 pegmark check class/right.py
    run -1 pegmark check class/last.py
    # It may be dead code, which no student has.
    head -n 1 lists.py >top.py
    run --separate-stderr pegmark hunt --effort 1 --time 3000 --add
    run -0 pegmark check top.py
}

@test "calls are hunted in C too" {
    static_build_only
    echo 'int top(int *xs, int n) { int best = xs[0];
        for (int i = 1; i < n; i++) if (xs[i] > best) best = xs[i];
        return best; }' >top.c
    sed 's/i < n;/i < 3;/' top.c >three.c
    echo '{reference: top.c, cases: [{name: a, call: "top((int[]){4, 2, 9}, 3)", returns: 9}]}' >cases.yaml
    run --separate-stderr pegmark hunt --effort 1 --time 3000 --format json --add
    json '[.mutants.found > 0, (.proposed | length > 2)]' '[true,true]'
    run -0 pegmark check top.c
    run -1 pegmark check three.c
}

@test "numbers end where the examples and the reference's own limits do" {
    static_build_only
    printf 'month = int(input())\nprint("cold" if month <= 2 or month == 12 else "mild")\n' >season.py
    echo '{reference: season.py, cases: [{name: a, input: 7, expect: mild}]}' >cases.yaml
    run --separate-stderr pegmark hunt --effort 1 --time 3000 --format json
    json .inferred '[{"input":"{1..12}"}]'
    c pay.c 'int hours, rate; scanf("%d %d", &hours, &rate); printf("Pay: %d%s\n", hours * rate, hours > 40 ? " extra" : "");'
    echo '{reference: pay.c, cases: [{name: a, input: 30 2, expect: "Pay: 60"}]}' >cases.yaml
    run --separate-stderr pegmark hunt --effort 1 --time 3000 --format json
    json '[.proposed[].input | split(" ")[0] | tonumber] | max' 41
    json '[.proposed[].description] | [any(contains("with `extra`")), any(contains("Pay"))]' '[true,false]'
}

@test "an answer that right programs may round either way is not used" {
    static_build_only
    c tip.c 'double bill; int share; scanf("%lf %d", &bill, &share); printf("%.2f\n", bill + bill * share / 100);'
    echo '{reference: tip.c, explore: {inputs: ["{13.5|13.25} 13"]}, cases: [{name: a, input: 10 10, expect: "11.00"}]}' >cases.yaml
    run --separate-stderr pegmark hunt --effort 1 --time 3000 --format json
    json '[.proposed[].input]' '["13.25 13\n"]'
}

@test "expect_contains keeps to the words that the cases ask for" {
    static_build_only
    local even='int n; scanf("%d", &n); printf(n % 2 ? "ODD\n" : "EVEN\n", n);'
    c even.c "$(sed 's/ODD/%d is odd/; s/EVEN/%d is not odd, so even/' <<<"$even")"
    c terse.c "$(sed 's/ODD/odd/; s/EVEN/even/' <<<"$even")"
    echo '{reference: even.c, cases: [{name: a, input: 7, expect_contains: odd},
        {name: b, input: 8, expect_contains: even}]}' >cases.yaml
    run --separate-stderr pegmark hunt --effort 1 --time 3000 --format json --add
    json 'any(.proposed[].input; tonumber % 2 == 0)' true
    run -0 pegmark check terse.c
}

@test "a data file that the cases share goes into the added ones" {
    static_build_only
    mkdir -p course/secret
    c course/over.c 'int n, bar; scanf("%d", &n); fscanf(fopen("bar.txt", "r"), "%d", &bar); printf("%d\n", n > bar);'
    echo 5 >course/five.txt
    echo 'cases: []' >course/secret/hidden.yaml
    echo '{reference: over.c, hidden_file: secret/hidden.yaml,
        cases: [{name: a, files: {bar.txt: five.txt}, input: 9, expect: 1}]}' >course/cases.yaml
    hunt 1 --suite course/cases.yaml --add
    run -0 pegmark check course/over.c --suite course/cases.yaml
    sed 's/n > bar/n > 0/' course/over.c >always.c
    run -1 pegmark check always.c --suite course/cases.yaml
}

@test "a case with nothing but the sentinel answers the question about an empty list" {
    static_build_only
    c sum.c 'int x, sum = 0; while (scanf("%d", &x) == 1 && x != 0) sum += x; printf("%d\n", sum);'
    printf 'reference: sum.c\ncases: [{name: a, input: 9 4 7 0, expect: 20}]\n' >cases.yaml
    run --separate-stderr pegmark hunt --effort 1 --time 3000 --format json
    json '[.questions[] | select(.about | contains("empty")).input]' '["0\n"]'
    pegmark add none --input 0
    run --separate-stderr pegmark hunt --effort 1 --time 3000 --format json
    json '[.questions[] | select(.about | contains("empty")).input]' '[]'
}

@test "a program that asks again is given several bad values" {
    static_build_only
    local ask='int n; scanf("%d", &n); AGAIN (n > 8) if (scanf("%d", &n) < 1) return 1; printf("%d\n", n);'
    c ask.c "${ask/AGAIN/while}"
    c once.c "${ask/AGAIN/if}"
    echo '{reference: ask.c, cases: [{name: a, input: 3, expect: 3}, {name: b, input: "12\n2", expect: 2}]}' >cases.yaml
    hunt 1 --add
    run -1 pegmark check once.c
}
