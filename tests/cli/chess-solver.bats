#!/usr/bin/env bats
# reference/chess, by itself.

load helpers
load ../chess/programs

# numbers: the first line of each answer to the requests on stdin, all on one line.
numbers() {
    "$CHESS" | grep -E '^([0-9]+|none)$' | paste -sd ' '
}

for_each_piece() {
    printf '%s\n' "$1 "{king,queen,rook,bishop,knight}" $2"
}

# solves_validly: the checker accepts the solver's answers to `input`, given the numbers in `answer`.
solves_validly() {
    "$CHESS" <input >output
    run "$CHECKER" input answer . <output
    cat ./*message.txt 2>/dev/null || true
    same "$status" 42
}

# refuses REQUEST REASON: one line on stderr, and the next request is still answered.
# shellcheck disable=SC2154 # bats sets stderr.
refuses() {
    run -1 --separate-stderr "$CHESS" < <(printf '%b\ncount queen 4 4\n' "$1")
    same "$stderr" "chess: line 1: $2"
    same "$output" 2
}

@test "the solver finds the known figures of the chessboard" {
    same "$(for_each_piece independence '8 8' | numbers)" "16 8 8 14 32"
    same "$(for_each_piece count '8 8' | numbers)" "281571 92 40320 256 2"
    same "$(for_each_piece domination '8 8' | numbers)" "9 5 8 8 12"
    same "$(for_each_piece total-domination '8 8' | numbers)" "12 5 8 10 14"
    same "$(for_each_piece tour '8 8' | numbers)" "64 64 64 32 64"
}

@test "the two classic swaps take 16 and 36 legal moves" {
    printf '%s\n' 'swap knight 3 3 a1,c1 a3,c3' \
        'swap bishop 5 4 a1,b1,c1,d1 a5,b5,c5,d5 peaceful' >input
    echo 16 36 >answer
    solves_validly
}

@test "the solver agrees with brute force on small boards" {
    python3 "$BRUTE_FORCE" solve
    diff answer <(numbers <input | tr ' ' '\n')
    solves_validly
}

@test "independence on 12x12 follows the formulas for square boards" {
    for_each_piece independence '12 12' >input
    echo $((6 * 6)) 12 12 $((2 * 12 - 2)) $((12 * 12 / 2)) >answer
    solves_validly
}

@test "a knight tours every board up to 12x12 but the known exceptions" {
    for rows in {1..12}; do
        for columns in {1..12}; do
            echo "tour knight $rows $columns" >>input
            case $((rows < columns ? rows : columns))x$((rows < columns ? columns : rows)) in
            1x1) echo 1 ;;
            [12]x* | 3x[356] | 4x4) echo none ;;
            *) echo $((rows * columns)) ;;
            esac >>answer
        done
    done
    solves_validly
}

@test "every answer on every board of up to 8x8 is valid" {
    for problem in independence domination total-domination tour; do
        printf '%s\n' "$problem "{king,queen,rook,bishop,knight}" "{1..8}" "{1..8}
    done >input
    "$CHESS" <input >answer
    solves_validly
}

@test "a sliding piece cannot pass another in a swap" {
    same "$(numbers <<<'swap rook 1 8 a1 h1')" none
    same "$(numbers <<<'swap rook 2 8 a1 h1')" 4
}

@test "a swap of sides that can never match is none, however large" {
    same "$(numbers <<<'swap queen 8 8 a1,b1,c1,d1 a8,b8,c8')" none
    same "$(numbers <<<'swap bishop 8 8 a1,c1,e1,g1,b1 a8,c8,e8,g8,b8')" none
}

@test "a malformed request gets one line on stderr, and the next is answered" {
    refuses 'solve queen 8 8' \
        '"solve" is not independence, count, domination, total-domination, tour or swap'
    refuses 'tour pawn 8 8' '"pawn" is not king, queen, rook, bishop or knight'
    refuses 'tour king 8' 'tour needs a piece, the rows and the columns'
    refuses 'tour king 8 8 8' 'unexpected "8" after the columns'
    refuses 'tour king 0 8' 'tour takes 1 to 12 rows, not "0"'
    refuses 'tour king 8 -1' 'tour takes 1 to 12 columns, not "-1"'
    refuses 'tour king 8 8x' 'tour takes 1 to 12 columns, not "8x"'
    refuses 'tour king 8 8\0junk' 'tour takes 1 to 12 columns, not "8?junk"'
    refuses 'tour \033[2J 8 8' '"?[2j" is not king, queen, rook, bishop or knight'
}

@test "a malformed swap names what is wrong with it" {
    usage='write swap PIECE ROWS COLS WHITE BLACK [peaceful], with each side like a1,c1'
    refuses 'swap knight 3 3 a1' "$usage"
    refuses 'swap knight 3 3 a1 c3 quietly' "$usage"
    refuses 'swap knight 3 3 a1 c3 peaceful a b c d' "$usage"
    refuses 'swap knight 3 4 a1 a4' '"a4" is not a square from a1 to d3'
    refuses 'swap knight 3 4 e1 a3' '"e1" is not a square from a1 to d3'
    refuses 'swap knight 3 3 a1, c3' '"" is not a square from a1 to c3'
    refuses 'swap knight 3 3 a1,b1 b1,c3' 'there are two pieces on b1'
}

@test "a request past a limit is refused, and the next is answered" {
    refuses 'independence queen 13 12' 'independence takes 1 to 12 rows, not "13"'
    refuses 'count queen 8 9' 'count takes 1 to 8 columns, not "9"'
    refuses 'domination queen 4294967297 1' 'domination takes 1 to 8 rows, not "4294967297"'
    refuses 'swap king 9 9 a1 a2' 'swap takes 1 to 8 rows, not "9"'
    refuses "tour king 3 3$(printf '%2000s' x)" 'a request has at most 1000 bytes'
    refuses 'swap queen 8 8 a1,b1,c1,d1,e1,f1 a8,b8,c8,d8,e8,f8' \
        'this swap needs a search of more than 1000000 positions'
}

@test "CRLF, a byte order mark, blank lines, tabs and capitals change nothing" {
    printf '\xef\xbb\xbfCount  QUEEN\t6 6\r\n\r\n \n swap knight 3 3 A1,C1 a3,c3 Peaceful\r' >messy
    printf 'count queen 6 6\nswap knight 3 3 a1,c1 a3,c3 peaceful\n' >clean
    run -0 "$CHESS" <messy
    same "$output" "$("$CHESS" <clean)"
    same "${lines[0]}" 4
}

@test "a refusal counts blank lines in its line number" {
    run -1 "$CHESS" <<<$'\n\ntour'
    has 'line 3:'
}

@test "--draw shows pieces with a1 at the bottom left" {
    run -0 "$CHESS" --draw <<<'domination rook 2 3'
    same "$output" "$(printf '%s\n' 2 'a1 a2' ' 2  R . .' ' 1  R . .' '    a b c')"
}

@test "--draw numbers the stops of a tour, and draws nothing for none" {
    run -0 "$CHESS" --draw <<<$'tour knight 4 4\ntour bishop 2 3'
    same "$output" "$(printf '%s\n' none 3 'a1 b2 c1' ' 2  . 2 .' ' 1  1 . 3' '    a b c')"
}

@test "--draw shows a swap from its start to its end, with White in capitals" {
    run -0 "$CHESS" --draw <<<'swap king 2 2 a1 b2'
    same "${lines[*]:2:2}" ' 2  . k  1  K .'
    same "${lines[*]: -3:2}" ' 2  . K  1  k .'
    has $'\n3. '
}

@test "an unknown option is a usage error, and --help is not" {
    run -2 "$CHESS" --drew
    has 'Usage: chess [--draw]'
    run -0 "$CHESS" --help
    has 'total-domination PIECE ROWS COLS'
}
