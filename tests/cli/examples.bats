#!/usr/bin/env bats
# The small assignments under cases/, each through every way in which a suite is used.

load helpers

# example NAME RIGHT_SCORE WRONG_VERDICTS
example() {
    cp -r "$ROOT/cases/$1" course
    run -0 pegmark verify --suite course/cases.yaml
    run -0 pegmark record --suite course/cases.yaml
    has "Nothing was changed"
    run -0 pegmark grade course/samples --suite course/cases.yaml --out results
    run -0 jq -c '[.students[0].score, [.students[1].cases[].verdict]]' results/results.json
    same "$output" "[$2,$3]"
    feedback=$(<results/feedback/wrong.txt)

    run -0 pegmark export gradescope --suite course/cases.yaml --out autograder.zip
    unzip -q autograder.zip -d autograder
    check_json 1 course/samples/wrong.* --suite autograder/cases.yaml
    json '[.cases[].verdict]' "$3"
    run -0 pegmark export student --suite course/cases.yaml --out kit
    output=$feedback
}

@test "pyramid: any wording for the prompt, but it must ask again" {
    static_build_only
    example pyramid 2 '["pass","wrong-output"]'
    has "should ask for more input here, and would get «9»"
    run -0 kit/pegmark check course/samples/right.c
}

@test "stack: unit tests with memory checks, of which one is hidden" {
    static_build_only
    example stack 6 '["wrong-output","memory-error","memory-error"]'
    has "needs \`depth\`, which is never defined"
    has "what it allocates at wrong.c:8 is never freed"
    grep -q "need libgtest-dev" autograder/setup.sh
    run ! grep -r "value <= 100" kit
    run -0 kit/pegmark check course/samples/right.c
    has "1 hidden case"
}

@test "guess: an interactor, and a program that never flushes" {
    static_build_only
    example guess 2 '["wrong-output","wrong-output"]'
    has "Seven guesses are enough"
    has "‹higher›"
    run -0 kit/pegmark check course/samples/right.c
    run ! grep -r "Thinks of the number" kit
}

@test "dice: fixed random numbers, texts to find, a group and extra credit" {
    static_build_only
    example dice 5 '["pass","wrong-output","blocked","wrong-output"]'
    has "should hold \`11\` after \`6\`"
    cp course/reference.c main.cpp
    run -0 kit/pegmark check main.cpp
    has "Score: 6/5"
}

@test "negative: a folder of data, a picture that is written, and an exit code" {
    static_build_only
    example negative 4 '["wrong-output","wrong-exit"]'
    has "first differs at offset 19. It has 20 bytes, and should have 19"
    run -0 kit/pegmark check course/samples/right.c
}

@test "change: partial credit from a checker" {
    static_build_only
    example change 4 '["pass","partial"]'
    has "Score: 3/4"
}

@test "runs: function cases, of which one is hidden" {
    static_build_only
    example runs 4 '["pass","wrong-output","wrong-output","wrong-output"]'
    has "prints its answer"
    lacks abba
    run ! grep -r abba kit --include='*.yaml' --include='*.in' --include='*.ans' --include='*.value'
    run -0 kit/pegmark check course/samples/right.py
}
