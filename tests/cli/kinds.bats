#!/usr/bin/env bats
# Kinds of case beyond fixed input and output: prompts, points, texts, files, builds and interactors.
# shellcheck disable=SC2016 # The samples' own $ stays as it is.

load helpers

# verdicts STATUS SUBMISSION EXPECTED: the verdicts, with blanks between.
verdicts() {
    check_json "$1" "$2"
    json '[.cases[].verdict] | join(" ")' "$3"
}

# refused SUITE WORDS
refused() {
    printf '%s\n' "$1" >cases.yaml
    run -2 pegmark verify
    [[ $output =~ ^cases.yaml:[0-9]+:[0-9]+:\  ]]
    has "$2"
}

# guessing_game ASK TELL: a Python program, with these two functions.
guessing_game() {
    printf '%s\n' "ask = $1" "tell = $2" 'while (guess := int(ask())) != 5:' \
        '    tell("Too low." if guess < 5 else "Too high.")' 'print("Right!")' >"${3:-main.py}"
}

free_prompts() {
    guessing_game "$1" "$2" solution.py
    printf 'reference: solution.py\ncompare: {prompts: ignore}\n' >cases.yaml
    pegmark add game --input $'2\n9\n5'
}

@test "prompts may have any wording and place, but replies may not" {
    free_prompts 'lambda: input("Guess: ")' print
    same "$(<expected/game.txt)" $'Guess: «2»\nToo low.\nGuess: «9»\nToo high.\nGuess: «5»\nRight!'
    for prompt in 'Your number? ' 'Go on\n' '\nGuess a number\n> '; do
        guessing_game "lambda: input('$prompt')" print
        verdicts 0 main.py pass
    done
    guessing_game 'lambda: input("? ")' 'lambda text: print(text, end=" ")'
    verdicts 0 main.py pass
    guessing_game 'lambda: input("? ")' 'lambda text: print("Too low.")'
    verdicts 1 main.py wrong-output
    guessing_game 'lambda: input("? ")' 'lambda text: None'
    verdicts 1 main.py wrong-output
    guessing_game 'lambda: input("> ")' 'lambda text: print(text, "Too low.", sep="\n")'
    verdicts 1 main.py wrong-output
    guessing_game input print
    verdicts 1 main.py wrong-output
    has "read «2» without asking"
}

@test "a forgiving rule costs no points under free prompts, and a missing reply is named so" {
    free_prompts 'lambda: input("Guess: ")' print
    guessing_game 'lambda: input("? ")' 'lambda text: print(text, end=" ")' one-line.py
    guessing_game 'lambda: input("Guess a number\n> ")' print two-lines.py
    guessing_game 'lambda: input("? ")' 'lambda text: print("Too low.", end=" ")' wrong.py
    guessing_game 'lambda: input("? ")' 'lambda text: None' silent.py
    run -1 pegmark check silent.py
    lacks "should not ask"
    cp cases.yaml plain.yaml
    for rule in "ignore_lines: ['^DEBUG']" 'whitespace: collapse, line_breaks: ignore' 'letter_case: ignore'; do
        sed "s/prompts: ignore/&, $rule/" plain.yaml >cases.yaml
        verdicts 0 one-line.py pass
        verdicts 0 two-lines.py pass
        verdicts 1 wrong.py wrong-output
    done
    guessing_game 'lambda: input("? ")' 'lambda text: print(text.lower(), end=" ")'
    verdicts 0 main.py pass
}

@test "a reference's reply is never taken for its prompt" {
    guessing_game 'lambda: input("? ")' 'lambda text: print("Too low.")' wrong.py
    guessing_game 'lambda: input("? ")' print right.py
    for style in 'input|print' 'lambda: input("Guess\n")|print' \
        'lambda: input("Guess: ")|lambda text: print(text, end=" ")'; do
        free_prompts "${style%|*}" "${style#*|}"
        verdicts 1 wrong.py wrong-output
        verdicts 0 right.py pass
    done
}

@test "free prompts work in C++ and Java, to the end of the input, with and without namespaces" {
    static_build_only
    printf 'import sys\nwhile print("n: ", end="", flush=True) or (line := sys.stdin.readline()):\n    print(2 * int(line))\n' >solution.py
    printf 'reference: solution.py\ncompare: {prompts: ignore}\n' >cases.yaml
    pegmark add twice --input "$(printf '1\n%2000d' 2)"
    echo '#include <iostream>
int main() { for (int n; std::cout << "Next? ", std::cin >> n;) std::cout << 2 * n << "\n"; }' >main.cpp
    echo 'class Main { public static void main(String[] a) { var in = new java.util.Scanner(System.in);
for (System.out.println("Next?"); in.hasNextInt(); System.out.println("Next?")) System.out.println(2 * in.nextInt()); } }' >Main.java
    for lacking in nothing namespaces; do
        run -0 "$PROGRAMS/without" $lacking "$PEGMARK" check main.cpp
        run -0 "$PROGRAMS/without" $lacking "$PEGMARK" check Main.java
    done
    run -3 "$PROGRAMS/without" seccomp "$PEGMARK" check main.cpp
    has "cannot tell when a program waits"
}

@test "a case is blocked by what it needs, a group is all or nothing, and extra credit is beyond the maximum" {
    echo "cases:
  - {name: a, input: a, expect: a}
  - {name: b, input: b, expect: wrong}
  - {name: after a, needs: a, input: c, expect: c}
  - {name: after b, needs: [a, b], input: d, expect: d}
  - {name: group a, needs: [a, after a], points: 10}
  - {name: group b, needs: after b, points: 20}
  - {name: bonus, input: e, expect: e, points: 100, extra_credit: true}" >cases.yaml
    script echo 'exec cat'
    verdicts 1 echo "pass wrong-output pass blocked pass blocked pass"
    json '[.score, .max_score]' '[112,34]'
    check_json 0 echo --case 'group a'
    json '[.cases[].name]' '["a","after a","group a"]'
    run -1 pegmark check echo --format junit
    xmllint --noout - <<<"$output"
    has blocked
}

@test "a kit does not run a case that needs a hidden one" {
    echo "cases:
  - {name: open, expect: ok}
  - {name: secret, input: x, expect: ok, hidden: true}
  - {name: both, needs: [open, secret]}
  - {name: bonus, needs: open, extra_credit: true}" >cases.yaml
    run -0 pegmark export student --out kit
    script sample 'echo ok'
    check_json 0 sample --suite kit/cases.yaml
    json '[.score, .max_score, (.cases[] | select(.verdict == "not-run") | .name)]' '[2,1,"secret","both"]'
}

@test "a checker's share of the points must be a number from 0 to 1" {
    script judge 'cat >"$3/score_multiplier.txt"; exit 42'
    script echo 'exec cat'
    echo "checker: judge
cases: [{name: a, input: 0.25, points: 2}, {name: b, input: 0}, {name: c, input: 1}, {name: d, needs: a}]" >cases.yaml
    verdicts 1 echo "partial partial pass blocked"
    json .score 1.5
    for share in 0.9999999999999999 1.0000000000000002; do
        echo "cases: [{name: a, input: $share, checker: judge}]" >cases.yaml
        verdicts 0 echo pass
    done
    for share in 1.5 -1 nan half; do
        echo "cases: [{name: a, input: $share, checker: judge}]" >cases.yaml
        verdicts 3 echo error
    done
}

@test "a checker's folder may bring its own build and run scripts, and gets checker_args" {
    mkdir judge
    script judge/build 'cp plan made'
    script judge/run 'exec sh "$(dirname "$0")/made" "$@"'
    echo '[ "$4" = strict ] && exit 42' >judge/plan
    echo 'cases: [{name: a, checker: judge, checker_args: [strict]}]' >cases.yaml
    script sample true
    verdicts 0 sample pass
}

@test "expect_contains finds whole words and numbers, in order" {
    script echo 'exec cat'
    local row n=0 expected=()
    echo "cases:" >cases.yaml
    for row in 'pass|It is 4.|4' 'pass|$4, 4kg, x=4|4, 4, 4' 'pass|3-4|4' 'wrong-output|14 41 4.5 0.4 -4|4' \
        'wrong-output|invalid|valid' 'pass|a b|a, b' 'wrong-output|b a|a, b' 'wrong-output|a|a, a' \
        'wrong-output|нечётное|чётное' 'pass|«oui»|oui' 'pass|答案是偶数|偶数' 'wrong-output|1e+06|1' \
        'wrong-output|1e+06 2E06|06'; do
        IFS='|' read -r verdict printed sought <<<"$row"
        echo "  - {name: c$((n++)), input: '$printed', expect_contains: [$sought]}" >>cases.yaml
        expected+=("$verdict")
    done
    echo "  - {name: loose, input: 'HI   there', expect_contains: hi there, compare: {letter_case: ignore, whitespace: collapse}}" >>cases.yaml
    cat >>cases.yaml <<'END'
  - {name: blanks, input: 'x = 5 6', expect_contains: [x=5, 6], compare: {whitespace: ignore}}
  - {name: longer, input: 'x = 56', expect_contains: x=5, compare: {whitespace: ignore}}
  - {name: gap, input: "a\n\nb", expect_contains: a b, compare: {whitespace: collapse, line_breaks: ignore}}
END
    verdicts 1 echo "${expected[*]} pass pass wrong-output pass"
}

@test "a file that is not text is compared byte for byte, and Latin-1 is still text" {
    printf 'BM\0\1' >picture
    printf 'caf\xe9 au lait\n' >old.txt
    echo 'cases: [{name: a, output_files: [picture]}, {name: b, output_files: [old.txt]}]' >cases.yaml
    script sample "printf 'BM\\0\\1     ' >picture; printf 'caf\\351 au lait  ' >old.txt"
    verdicts 1 sample "wrong-output pass"
    has "picture first differs at offset 4. It has 9 bytes, and should have 4"
}

@test "files takes a folder, under its own name or none" {
    mkdir -p data/deep
    echo one >data/a
    echo two >data/deep/b
    script sample 'exec cat "$@"'
    echo "cases:
  - {name: named, files: [data/], args: [data/a, data/deep/b], expect: \"one\\ntwo\"}
  - {name: here, files: {.: data}, args: [deep/b], expect: two}" >cases.yaml
    verdicts 0 sample "pass pass"
}

@test "an empty folder in files is there, and is empty, in a kit too" {
    mkdir -p out data/deep
    touch out/.gitkeep
    script sample 'ls -A out data/deep && echo ok >out/made && cat out/made'
    echo 'cases: [{name: a, files: [out, data], expect: "data/deep:\n\nout:\nok"}]' >cases.yaml
    verdicts 0 sample pass
    pegmark export student --out kit
    run -0 pegmark check sample --suite kit/cases.yaml
}

@test "a program may add to a data file that is larger than the output limit" {
    head -c 2500000 /dev/zero >log
    script sample 'echo more >>log && echo ok'
    one_case 'files: [log]'
    verdicts 0 sample pass
}

@test "add sets the exit code and the other keys" {
    script solution 'echo "sum 3"; exit 4'
    echo 'reference: solution' >cases.yaml
    run -2 pegmark add a --exit-code 1
    has "it exits with 4, not 1"
    run -0 pegmark add a --exit-code 4
    run -0 pegmark add b --contains 3 --needs a --extra-credit
    script sample 'echo "sum 3"'
    verdicts 1 sample "wrong-exit blocked"
    json .max_score 1
}

@test "a build that fails costs only its cases, and a hidden one is quoted nowhere" {
    echo 'int one(void); int main(void) { return one(); }' >first.c
    echo 'int two(void); int main(void) { return two(); }' >second.c
    echo 'int s3cret(void); int main(void) { return s3cret(); }' >third.c
    echo "cases:
  - {name: a, build: {files: [first.c]}, exit_code: 0}
  - {name: b, build: {files: [second.c]}, exit_code: 0}
  - {name: c, build: {files: [third.c]}, exit_code: 0, hidden: true}" >cases.yaml
    mkdir class
    echo 'int one(void) { return 0; }' >class/some.c
    echo 'int other;' >class/none.c
    verdicts 1 class/some.c "pass build-failed build-failed"
    json '.cases[1].diagnosis | test("undefined reference to .two")' true
    lacks s3cret
    run -1 pegmark check class/none.c --case c
    lacks s3cret
    has "does not build with the files of the hidden cases"
    run -1 pegmark check class/none.c --case c --reveal
    has s3cret
    run -0 pegmark grade class
    run -0 pegmark export student --out kit
    run ! grep -r s3cret kit results/feedback
}

@test "a hidden build uses the files that the public cases chose" {
    echo 'int one(void); int main(void) { return one(); }' | tee first.c >second.c
    echo "cases:
  - {name: a, build: {files: [first.c]}, exit_code: 0}
  - {name: b, build: {files: [second.c]}, exit_code: 0, hidden: true}" >cases.yaml
    mkdir sample
    echo 'int one(void) { return 1; } // an earlier and longer try' >sample/a.c
    echo 'int one(void) { return 0; }' >sample/b.c
    verdicts 0 sample "pass pass"
}

@test "a file that any build uses is not called set aside" {
    echo 'int one(void); int main(void) { return one(); }' >first.c
    echo 'int two(void); int main(void) { return two(); }' >second.c
    echo 'cases: [{name: a, build: {files: [first.c]}, exit_code: 0}, {name: b, build: {files: [second.c]}, exit_code: 0}]' >cases.yaml
    mkdir sample
    echo 'int one(void) { return 0; }' >sample/one.c
    echo 'int two(void) { return 0; }' >sample/two.c
    echo 'scrap' >sample/scrap.c
    verdicts 0 sample "pass pass"
    json '[.program, .set_aside]' '["one.c with two.c",["scrap.c"]]'
}

interactive() {
    script host "$1"
    echo "cases: [{name: a, input: secret, interactor: host, limits: {time: 200ms}}]" >cases.yaml
}

@test "an interactor gets the input, and the program only what it is told" {
    interactive 'echo hello; read -r word; [ "$word" = "hello $(cat "$1")" ] && exit 42; exit 43'
    script sample 'read -r word; echo "$word secret"'
    for lacking in nothing namespaces namespaces,landlock,seccomp; do
        run -0 "$PROGRAMS/without" $lacking "$PEGMARK" check sample
    done
    script sample 'read -r word; echo "$word $(cat input ../*/input)"'
    verdicts 1 sample wrong-output
}

@test "in a dialogue a prompt needs no flush, and a child's pipe is buffered as usual" {
    interactive '[ "$(head -c 2)" = "? " ] && echo 3 && read -r n && [ "$n" = 4 ] && exit 42; exit 43'
    echo 'limits: {processes: 2}' >>cases.yaml
    cat >main.c <<'END'
#include <stdio.h>
#include <unistd.h>
int main(void) {
    int ends[2], n;
    char got[9];
    pipe(ends);
    if (fork() == 0) {
        dup2(ends[1], 1);
        printf("a\n");
        usleep(50000);
        return printf("b\n") < 0;
    }
    printf("? ");
    scanf("%d", &n);
    printf("%d\n", (int)read(ends[0], got, sizeof got));
}
END
    verdicts 0 main.c pass
}

@test "a child that is not waited for may finish, unless it sleeps or never would" {
    cat >main.c <<'END'
#include <stdio.h>
#include <time.h>
#include <unistd.h>
int main(int argc, char **argv) {
    if (fork() > 0) return 0;
    if (*argv[1] == 's') sleep(30);
    while (*argv[1] == 'f') fputs("more\n", stderr);
    while (*argv[1] == 't') fputs(".", stderr), usleep(2000);
    while (clock() < CLOCKS_PER_SEC / (*argv[1] == 'w' ? 20 : 0.1)) continue;
    puts("child");
}
END
    echo 'limits: {processes: 2, time: 1s}
cases: [{name: works, args: [w], expect: child}, {name: sleeps, args: [s], expect: ""},
    {name: loops, args: [l], expect: ""}, {name: floods, args: [f], expect: "", limits: {output: 500KB}},
    {name: ticks, args: [t], expect: "", limits: {time: 100ms}}]' >cases.yaml
    verdicts 0 main.c "pass pass pass pass pass"
}

@test "whoever ends first decides, and neither side can hang pegmark" {
    interactive 'read -r word; exit 43'
    script sample 'echo wrong; read -r reply; kill -SEGV $$'
    verdicts 1 sample wrong-output
    script sample 'kill -SEGV $$'
    verdicts 1 sample crash
    script sample 'read -r reply'
    verdicts 1 sample timeout
    interactive 'cat >/dev/null; exit 42'
    script sample 'exec yes'
    verdicts 1 sample output-limit
    interactive 'head -c 500000 /dev/zero; exit 42'
    script sample 'head -c 500000 /dev/zero'
    verdicts 0 sample pass
    interactive 'exit 1'
    script sample 'read -r reply'
    verdicts 3 sample error
    interactive 'exec yes'
    verdicts 3 sample error
}

@test "keys that do not go together are refused at their place" {
    refused 'cases: [{name: a, needs: b}, {name: b, needs: a}]' "no earlier case is named \`b\`"
    refused 'cases: [{name: a, needs: a, expect: x}]' "no earlier case"
    refused $'languages: [python]\ncases: [{name: a, expect: x, memory_check: true}]' "is for C and C++"
    refused $'reference: a.py\nmemory_check: true\ncases: [{name: a, expect: x}]' "is for C and C++"
    refused $'run: ./a\ncases: [{name: a, expect: x, memory_check: true}]' "does not go with \`run\`"
    refused 'cases: [{name: a, checker: cases.yaml, interactor: cases.yaml}]' "has both"
    refused 'cases: [{name: a, test: x}]' "needs a file of"
    refused 'cases: [{name: a, expect_contains: [""]}]' "is blank"
    refused 'cases: [{name: a, build: {command: make}, expect: x}]' "add \`run\`"
    refused 'cases: [{name: a, input: 1, expect: "n: 2", compare: {prompts: ignore}}]' "pegmark record"
    refused 'cases: [{name: a, expect: x, compare: {line_breaks: ignore}}]' "word by word"
}
