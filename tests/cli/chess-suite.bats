#!/usr/bin/env bats
# cases/chess, through pegmark.

load helpers

SUITE=$ROOT/cases/chess/cases.yaml
CHESS_SAMPLES=$ROOT/cases/chess/samples

@test "a sample whose answers differ from the recorded ones earns full marks" {
    static_build_only
    run -0 python3 "$CHESS_SAMPLES/correct.py" <<<'independence queen 8 8'
    run ! diff <(printed | tr ' ' '\n' | sort) \
        <(tr ' ' '\n' <"$ROOT/cases/chess/public/eight-queens.txt" | sort)
    run -0 pegmark check "$CHESS_SAMPLES/correct.py" --suite "$SUITE" --format json
    json '[.score, .max_score]' '[100,100]'
}

@test "a greedy sample loses where greed is not best, and is told why for public cases only" {
    run -1 pegmark check "$CHESS_SAMPLES/greedy.c" --suite "$SUITE" --format json
    json '[.cases[] | select(.verdict == "pass").name]' '["independence","domination-narrow"]'
    has 'the answer is valid but not the best: the most is 8, not 5.'
    json '[.cases[] | select(.hidden).diagnosis] | unique' '[null]'
}

@test "the suite is sound" {
    static_build_only
    run -0 pegmark verify --suite "$SUITE"
    has '100 points in 20 cases, of which 48 in 11 hidden cases'
}

@test "the student kit judges with a compiled checker, and holds no source or hidden request" {
    static_build_only
    run -0 pegmark export student --suite "$SUITE" --out kit
    same "$(find kit -name '*.[ch]')" ''
    grep -q 'independence king 11 12' "$ROOT/cases/chess/hidden.yaml"
    run -1 grep -r 'independence king 11 12' kit
    run -1 kit/pegmark check "$CHESS_SAMPLES/diagonal.py" --case eight-queens
    has 'the queens on a1 and b2 attack each other.'
}
