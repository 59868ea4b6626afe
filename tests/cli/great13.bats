#!/usr/bin/env bats
# The Great 13 suite, its reference and its samples.

load helpers

model() {
    /usr/bin/python3 "$BATS_TEST_DIRNAME/great13_model.py" "$@"
}

@test "the reference plays by the written rules, however the letters are typed" {
    static_build_only
    model reference "$ROOT/build/great13"
}

@test "the reference ends with Done on any input" {
    static_build_only
    for input in '' 'e' 'ef' 'efg a' '\0\0\0\377\376\n' 'exr rx' '123'; do
        run -0 "$ROOT/build/great13" < <(printf '%b' "$input")
        same "${lines[-1]}" "Done."
    done
}

@test "the transcripts follow the rules, and the hidden cases are as strong as they claim" {
    static_build_only
    model hidden "$GREAT13"
}

@test "the reference earns 55 and keeps the assignment's own rule" {
    run -0 pegmark check --suite "$GREAT13" --format json "$ROOT/reference/great13"
    json '[.score, .max_score, .findings]' '[55,55,[]]'
}

@test "a bare executable keeps its points and is flagged for review" {
    run pegmark check --suite "$GREAT13" --format json "$ROOT/build/great13"
    json '[.score, (.findings[] | .rule, .penalty)]' '[55,"thirteen-variables",0]'
}

@test "each sample loses exactly the cases that its mistake touches" {
    static_build_only
    run -0 pegmark grade --suite "$GREAT13" --out results "$SAMPLES"
    run -0 jq --raw-output '.students[] | [.student, .score,
        (.cases[] | select(.verdict != "pass" and .verdict != "build-failed") | "\(.name):\(.verdict)"),
        (.findings[] | select(.name) | "\(.name)=\(.penalty)")] | join(" ")' results/results.json
    same "${output//:wrong-output/}" "accepts-a-bent-line 45 hidden-moves keyboardInput=0
board-in-an-array 40 board=15
checks-source-first 40 hidden-game
correct 55
crashes-on-capitals 35 adjacency:crash source:crash jump:crash destination:crash
does-not-build 0
extra-full-stop 20 exit reset adjacency source jump destination hidden-moves
no-win-in-the-centre 55
reset-keeps-move-number 27 reset hidden-moves hidden-game"
}

@test "a bent line, checks in another order and a crash on letters typed apart each lose points" {
    static_build_only
    for mistake in BENDS:hidden-moves PEGS_FIRST:hidden-game CRASHES:hidden-moves NONE: GIVES_UP:; do
        gcc -w -DMISTAKE="${mistake%:*}" -o pegs "$ROOT/tests/fixtures/hunt/pegs.c"
        run pegmark check --suite "$GREAT13" --format json pegs
        json '[.cases[] | select(.verdict != "pass") | .name] | join(" ")' "${mistake#*:}"
    done
}
