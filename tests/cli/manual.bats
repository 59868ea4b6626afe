#!/usr/bin/env bats
# The manual, held against the program.

load helpers

# follow PAGE: does what the page says, and checks what it shows.
follow() {
    PATH=$(dirname "$PEGMARK"):$PATH run -0 python3 "$ROOT/tests/cli/follow_manual.py" "$1"
}

@test "the walk-through prints what it shows, from a solution to the feedback" {
    static_build_only
    follow "$ROOT/docs/walkthrough.md"
    has '$ cat results/feedback/102.txt'
}

@test "the manual's first checker works as it is printed" {
    follow "$ROOT/docs/comparing.md"
    has '$ pegmark check wrong.py'
}

@test "each link in the manual leads to a file, and to a heading in it" {
    static_build_only
    count=0
    while IFS=: read -r page link; do
        link=${link#](}
        file=${link%%#*}
        target=$(dirname "$page")/${file:-$(basename "$page")}
        [[ -e $target ]] || same "$link" "a file, from $page"
        [[ $link != *#* ]] ||
            sed -n 's/^#\+ //p' "$target" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-' | grep -qx -- "${link#*#}" ||
            same "$link" "a heading, from $page"
        count=$((count + 1))
    done < <(grep -o ']([^):]*)' "$ROOT/README.md" "$ROOT"/docs/*.md | sed 's/)$//')
    ((count > 100))
}
