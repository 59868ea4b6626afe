#!/usr/bin/env bats
# cases/chess/checker, by itself.

load helpers
load ../chess/programs

# given REQUESTS ANSWER: the case that the following outputs are judged on.
given() {
    printf '%b\n' "$1" >input
    printf '%b\n' "$2" >answer
}

# judge STATUS: runs the checker on stdin.
judge() {
    rm -f ./*message.txt
    run "-$1" "$CHECKER" input answer ./
}

accepts() {
    judge 42 < <(printf '%b' "$1")
}

# told REASON: what the student reads ends with REASON.
told() {
    same "$(sed -E 's/^For "[^"]*" \(input line [0-9]+\), //' teammessage.txt)" "$1."
}

# rejects OUTPUT REASON
rejects() {
    judge 43 < <(printf '%b' "$1")
    told "$2"
}

# blames_case OUTPUT MESSAGE: neither accepted nor rejected, and only staff are told why.
blames_case() {
    judge 1 < <(printf '%b' "$1")
    same "$output" "$2"
    [[ ! -e teammessage.txt ]]
}

@test "any valid best answer is accepted, in any order and layout" {
    given 'independence queen 4 4' '4\nb1 d2 a3 c4'
    accepts '4\nb1 d2 a3 c4\n'
    accepts '4\nb4 c1 d3 a2\n'
    accepts '\n 4 \r\nB4\r\nc1\td3  a2'
    given 'tour king 2 2' '4\na1 b1 a2 b2'
    accepts '4\nb2 a1 a2 b1\n'
    given 'swap rook 2 2 a1 b2' '4'
    accepts '4\na1-a2 b2-b1 a2-b2 b1-a1\n'
    accepts '4\nb2-a2 a1-b1 a2-a1 b1-b2\n'
}

@test "the checker agrees with brute force on random placements" {
    static_build_only
    python3 "$BRUTE_FORCE" judge "$CHECKER"
}

@test "a reason names the request and its line" {
    given 'count rook 2 2\n\nindependence queen 8 8' '2\n8'
    judge 43 <<<$'2\n2\nc4 f7'
    same "$(<teammessage.txt)" \
        'For "independence queen 8 8" (input line 3), the queens on c4 and f7 attack each other.'
}

@test "an attacked piece is rejected, naming two with nothing between them" {
    given 'independence rook 3 3' 3
    rejects '3\nc1 a1 b1' 'the rooks on a1 and b1 attack each other'
}

@test "an uncovered square is rejected, and in total domination an unguarded piece" {
    given 'domination king 3 3' 1
    accepts '1\nb2'
    rejects '1\nb1' 'no king attacks a3'
    given 'total-domination king 3 3' 2
    accepts '2\nb2 c3'
    rejects '1\nb2' 'no other king attacks the one on b2'
}

@test "a repeated or off-board square is rejected" {
    given 'independence rook 2 3' 2
    rejects '2\na1 a1' 'a1 is listed twice'
    for square in a3 d1 a0 b4294967298; do
        rejects "2\na1 $square" "$square is off the board, which runs from a1 to c2"
    done
    rejects '2\na1,b2' '"a1,b2" is not a square; write squares like a1, with spaces between'
}

@test "a tour must move legally and stop once on each of its squares" {
    given 'tour bishop 3 3' 5
    accepts '5\na1 c3 b2 a3 c1'
    rejects '5\na1 b2 c3 a3 c1' 'a bishop cannot move from c3 to a3'
    rejects '5\na1 b2 c3 b2 c1' 'b2 is listed twice'
    rejects '4\nb1 a2 b3 c2' 'b1 does not have the colour of a1'
    rejects '3\na1 b2 c3' 'the tour never stops on c1'
}

@test "an illegal move in a swap is rejected" {
    given 'swap rook 2 3 a1 b1' 4
    rejects '1\na2-b2' 'at move 1 (a2-b2) there is no rook on a2'
    rejects '1\na1-b2' 'at move 1 (a1-b2) a rook cannot move from a1 to b2'
    rejects '1\na1-a1' 'at move 1 (a1-a1) a rook cannot move from a1 to a1'
    rejects '1\na1-b1' 'at move 1 (a1-b1) there is already a rook on b1'
    rejects '1\na1-c1' 'at move 1 (a1-c1) the rook on b1 is in the way'
    rejects '1\na1-a3' 'a1-a3 is off the board, which runs from a1 to c2'
    rejects '1\na1a2' '"a1a2" is not a move; write moves like a1-b3, with spaces between'
    rejects '2\na1-a2 b1-a1' 'after the last move there is no white rook on b1'
}

@test "a peaceful swap rejects an attack, which a plain one allows" {
    moves='4\na1-a3 c3-c1 a3-c3 c1-a1'
    given 'swap rook 3 3 a1 c3' 4
    accepts "$moves"
    given 'swap rook 3 3 a1 c3 peaceful' 6
    rejects "$moves" \
        'at move 1 (a1-a3) the white rook on a3 and the black one on c3 attack each other'
}

@test "a number that is not the best is rejected" {
    given 'independence rook 3 3' 3
    rejects '2\na1 b2' 'the answer is valid but not the best: the most is 3, not 2'
    rejects '0\n' 'the answer is valid but not the best: the most is 3, not 0'
    given 'domination king 3 3' 1
    rejects '2\na1 b2' 'the answer is valid but not the best: the fewest is 1, not 2'
    given 'swap king 2 2 a1 b2' 3
    rejects '4\na1-a2 b2-b1 a2-b2 b1-a1' \
        'the answer is valid but not the best: the fewest is 3, not 4'
    given 'count queen 8 8' 92
    rejects '12' 'the number of largest arrangements is 92, not 12'
}

@test "a number that does not match the list is rejected" {
    given 'independence rook 3 3\ncount rook 3 3' '3\n6'
    rejects '3\na1\n6' 'the number is 3 but the list has 1 square'
    rejects '2\na1 b2 c3\n6' 'the number is 2 but the list has 3 squares'
    rejects 'a1 b2 c3\n6' 'the answer must start with a number or "none", not "a1"'
}

@test "none is right only where there is no solution" {
    given 'tour knight 2 2' none
    accepts 'none\n'
    rejects '1\na1' 'the tour never stops on b1; there is no solution, so the answer is "none"'
    given 'tour king 2 2' 4
    rejects 'none' 'there is a solution, so "none" is wrong'
}

@test "trailing junk and missing answers are rejected" {
    given 'count rook 2 2\nindependence rook 2 2' '2\n2'
    rejects '2\n2\na1 b2\nDone!' '"Done!" follows the answer; print nothing else'
    rejects '2 ways\n2\na1 b2' '"ways" follows the answer; print nothing else'
    rejects '2\n2\na1 b2\n0' '"0" follows the last answer; print nothing else'
    rejects '2\n' 'the output ends before the answer'
    rejects '' 'the output ends before the answer'
}

@test "NUL bytes, escapes and huge numbers are rejected and shown harmlessly" {
    given 'count queen 8 8' 92
    rejects '92\0junk' 'the answer must start with a number or "none", not "92\x00junk"'
    rejects '92\n\0' '"\x00" follows the answer; print nothing else'
    rejects '92 \033[2J\xff%n' '"\x1b[2J\xff%n" follows the answer; print nothing else'
    for wrapped in 4294967388 18446744073709551708; do # 92 more than 2^32 and 2^64
        rejects $wrapped "the number of largest arrangements is 92, not $wrapped"
    done
    given 'tour knight 4 4' none
    judge 43 <<<-1
}

@test "a line of a megabyte gets a short reason" {
    given 'swap rook 2 2 a1 b2' 4
    judge 43 < <(head -c 1048576 /dev/zero | tr '\0' 9)
    told 'the answer must start with a number or "none", not "999999999999999999999999..."'
    judge 43 < <(echo 4 && yes a1-a2 a2-a1 | head -n 90000 | tr '\n' ' ')
    told 'the number is 4 but the list has 180000 moves'
}

@test "a case that is itself wrong is not held against the student" {
    given 'count dragon 8 8' 1
    blames_case 1 'Line 1 of the input is not a request.'
    given 'count queen 9 9\ncount queen 4 4' 2
    blames_case '352\n2' 'The expected output has no answer for line 2.'
    given 'count queen 4 4' '2\n2'
    blames_case 2 'The expected output has more answers than requests.'
    for wrong in 1 none; do
        given 'independence rook 2 2' $wrong
        blames_case '2\na1 b2' \
            'The output has a valid answer to line 1 that beats the expected one.'
    done
}

@test "the checker reads requests in every spelling that the solver does" {
    given '\xef\xbb\xbfCount  ROOK\t2 2\r\n\r\nswap king 2 2 A1 b2 Peaceful\r' '2\r\nnone\r'
    accepts '2\nnone'
}
