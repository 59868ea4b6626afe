# shellcheck shell=bash
# Shared by the tests of pegmark hunt.

FIXTURES=$ROOT/tests/fixtures/hunt

# build FIXTURE MISTAKE...: an executable in class/ for each mistake, and `reference` without any.
build() {
    local mistake
    mkdir -p class
    gcc -w -DMISTAKE=NONE -o reference "$FIXTURES/$1.c"
    for mistake in "${@:2}"; do
        gcc -w -DMISTAKE="$mistake" -o "class/${mistake,,}" "$FIXTURES/$1.c"
    done
}

calculator() {
    build calculator "$@"
    cat >cases.yaml <<'END'
# Kept by --add.
reference: reference
limits: {time: 0.2s}
explore: {steps: ["{0..9}", "{+,-,/}", print, clear], end: quit}
cases:
  - {name: sum, input: 1 2 + print quit, expect: "Calculator\n= 3"}
END
}

# The Great 13 suite without its hidden cases, and with `reference` as its reference.
public_great13() {
    mkdir cases
    cp -r "$ROOT/cases/great13" cases
    sed '/^hidden_file:/d; s/^reference: .*/reference: reference/' "$GREAT13" >cases.yaml
}
