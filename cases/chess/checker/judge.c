#include "judge.h"

#include <stdarg.h>
#include <string.h>

#define NAME(square) (square_name(square).text)

// An answer, as far as it has been read.
typedef struct {
    const Task *task;
    const char *piece; // its name
    Chessboard board;  // pieces that are placed, and the stops of a tour, count as white
    long listed;
    Square last_stop;
    char *reason;
} Attempt;

// Always returns false.
__attribute__((format(printf, 2, 3))) static bool reject(Attempt *attempt, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(attempt->reason, REASON_SIZE, format, values);
    va_end(values);
    return false;
}

static Occupant enemy_of(Occupant side)
{
    return side == WHITE ? BLACK : WHITE;
}

static const char *side_name(Occupant side)
{
    return side == WHITE ? "white" : "black";
}

static bool is_toured(const Chessboard *board, Square square)
{
    return board->piece != PIECE_BISHOP || square.file % 2 == square.rank % 2;
}

static bool reject_off_board(Attempt *attempt, const char *word)
{
    Square corner = {attempt->board.files - 1, attempt->board.ranks - 1};
    return reject(attempt, "%s is off the board, which runs from a1 to %s", word, NAME(corner));
}

static bool mark_square(Attempt *attempt, const char *word, Square *square)
{
    const char *rest = square_scan(word, square);
    if (!rest || *rest)
        return reject(attempt, "\"%s\" is not a square; write squares like a1, with spaces between",
                      word);
    if (!is_on_board(&attempt->board, *square))
        return reject_off_board(attempt, word);
    if (OCCUPANT(&attempt->board, *square) != NOBODY)
        return reject(attempt, "%s is listed twice", word);
    OCCUPANT(&attempt->board, *square) = WHITE;
    return true;
}

static bool take_piece(Attempt *attempt, const char *word)
{
    Square square;
    return mark_square(attempt, word, &square);
}

static bool take_stop(Attempt *attempt, const char *word)
{
    Square from = attempt->last_stop;
    if (!mark_square(attempt, word, &attempt->last_stop))
        return false;
    if (!is_toured(&attempt->board, attempt->last_stop))
        return reject(attempt, "%s does not have the colour of a1", word);
    if (attempt->listed > 0 && !is_move(attempt->board.piece, from, attempt->last_stop))
        return reject(attempt, "a %s cannot move from %s to %s", attempt->piece, NAME(from), word);
    return true;
}

static bool keeps_peace(Attempt *attempt, const char *when)
{
    const Chessboard *board = &attempt->board;
    FOR_EACH_SQUARE(square, board)
    {
        Square enemy;
        if (OCCUPANT(board, square) == WHITE && find_attacker(board, square, BLACK, &enemy))
            return reject(attempt,
                          "%s the white %s on %s and the black one on %s attack each other", when,
                          attempt->piece, NAME(square), NAME(enemy));
    }
    return true;
}

static bool take_move(Attempt *attempt, const char *word)
{
    Chessboard *board = &attempt->board;
    Square from, to, obstacle;
    const char *rest = square_scan(word, &from);
    rest = rest && *rest == '-' ? square_scan(rest + 1, &to) : NULL;
    if (!rest || *rest)
        return reject(attempt, "\"%s\" is not a move; write moves like a1-b3, with spaces between",
                      word);
    if (!is_on_board(board, from) || !is_on_board(board, to))
        return reject_off_board(attempt, word);
    if (attempt->task->peaceful && attempt->listed == 0 && !keeps_peace(attempt, "at the start"))
        return false;

    char when[80];
    snprintf(when, sizeof when, "at move %ld (%s)", attempt->listed + 1, word);
    if (OCCUPANT(board, from) == NOBODY)
        return reject(attempt, "%s there is no %s on %s", when, attempt->piece, NAME(from));
    if (!is_move(board->piece, from, to))
        return reject(attempt, "%s a %s cannot move from %s to %s", when, attempt->piece,
                      NAME(from), NAME(to));
    if (OCCUPANT(board, to) != NOBODY)
        return reject(attempt, "%s there is already a %s on %s", when, attempt->piece, NAME(to));
    if (find_obstacle(board, from, to, &obstacle))
        return reject(attempt, "%s the %s on %s is in the way", when, attempt->piece,
                      NAME(obstacle));
    OCCUPANT(board, to) = OCCUPANT(board, from);
    OCCUPANT(board, from) = NOBODY;
    return !attempt->task->peaceful || keeps_peace(attempt, when);
}

static bool is_independent(Attempt *attempt)
{
    const Chessboard *board = &attempt->board;
    FOR_EACH_SQUARE(square, board)
    {
        Square other;
        if (OCCUPANT(board, square) != NOBODY && find_attacker(board, square, WHITE, &other))
            return reject(attempt, "the %ss on %s and %s attack each other", attempt->piece,
                          NAME(square), NAME(other));
    }
    return true;
}

static bool is_dominating(Attempt *attempt)
{
    const Chessboard *board = &attempt->board;
    FOR_EACH_SQUARE(square, board)
    {
        Square attacker;
        if (find_attacker(board, square, WHITE, &attacker))
            continue;
        if (OCCUPANT(board, square) == NOBODY)
            return reject(attempt, "no %s attacks %s", attempt->piece, NAME(square));
        if (attempt->task->kind == TASK_TOTAL_DOMINATION)
            return reject(attempt, "no other %s attacks the one on %s", attempt->piece,
                          NAME(square));
    }
    return true;
}

static bool is_whole_tour(Attempt *attempt)
{
    const Chessboard *board = &attempt->board;
    FOR_EACH_SQUARE(square, board)
    {
        if (is_toured(board, square) && OCCUPANT(board, square) == NOBODY)
            return reject(attempt, "the tour never stops on %s", NAME(square));
    }
    return true;
}

static bool is_swapped(Attempt *attempt)
{
    const Chessboard *start = &attempt->task->board;
    FOR_EACH_SQUARE(square, start)
    {
        Occupant was = OCCUPANT(start, square);
        if (was != NOBODY && OCCUPANT(&attempt->board, square) != enemy_of(was))
            return reject(attempt, "after the last move there is no %s %s on %s",
                          side_name(enemy_of(was)), attempt->piece, NAME(square));
    }
    return true;
}

typedef struct {
    bool (*take_item)(Attempt *attempt, const char *word);
    bool (*is_solved)(Attempt *attempt);
    const char *item; // what the list holds
    enum {
        MOST,
        FEWEST
    } goal;
} ListRules;

static const ListRules list_rules[] = {
    [TASK_INDEPENDENCE] = {take_piece, is_independent, "square", MOST},
    [TASK_DOMINATION] = {take_piece, is_dominating, "square", FEWEST},
    [TASK_TOTAL_DOMINATION] = {take_piece, is_dominating, "square", FEWEST},
    [TASK_TOUR] = {take_stop, is_whole_tour, "square", MOST},
    [TASK_SWAP] = {take_move, is_swapped, "move", FEWEST},
};

static bool reject_junk(Attempt *attempt, const Words *output)
{
    return reject(attempt, "\"%s\" follows the answer; print nothing else", output->word);
}

// Whether the list has `claimed` items, and is a solution, though perhaps not the best.
static bool is_valid_list(Attempt *attempt, Words *output, long claimed, const char *claim)
{
    const ListRules *rules = &list_rules[attempt->task->kind];
    for (; words_at_item(output); words_advance(output), attempt->listed++) {
        Square square;
        if (attempt->listed >= claimed && !square_scan(output->word, &square))
            return reject_junk(attempt, output);
        if (!rules->take_item(attempt, output->word))
            return false;
    }
    if (attempt->listed != claimed)
        return reject(attempt, "the number is %s but the list has %ld %s%s", claim, attempt->listed,
                      rules->item, attempt->listed == 1 ? "" : "s");
    return rules->is_solved(attempt);
}

// For an answer that has no list: a count, or "none".
static bool is_right_value(Attempt *attempt, const Words *output, long claimed, const char *claim,
                           long best)
{
    if (claimed == best)
        return !words_at_item(output) || reject_junk(attempt, output);
    if (claimed == NONE)
        return reject(attempt, "there is a solution, so \"none\" is wrong");
    return reject(attempt, "the number of largest arrangements is %ld, not %s", best, claim);
}

Ruling judge_answer(const Task *task, long best, Words *output, char reason[REASON_SIZE])
{
    Attempt attempt = {task, piece_name(task->board.piece), task->board, .reason = reason};
    Words claim = *output;
    long claimed;
    if (!words_at_answer(&claim, &claimed)) {
        if (claim.word[0])
            reject(&attempt, "the answer must start with a number or \"none\", not \"%s\"",
                   claim.word);
        else
            reject(&attempt, "the output ends before the answer");
        return WRONG;
    }
    words_advance(output);

    if (claimed == NONE || task->kind == TASK_COUNT)
        return is_right_value(&attempt, output, claimed, claim.word, best) ? RIGHT : WRONG;
    if (!is_valid_list(&attempt, output, claimed, claim.word)) {
        if (best == NONE)
            snprintf(reason + strlen(reason), REASON_SIZE - strlen(reason),
                     "; there is no solution, so the answer is \"none\"");
        return WRONG;
    }
    if (claimed == best)
        return RIGHT;
    bool wants_most = list_rules[task->kind].goal == MOST;
    if (best == NONE || (claimed > best) == wants_most)
        return BETTER_THAN_BEST;
    reject(&attempt, "the answer is valid but not the best: the %s is %ld, not %ld",
           wants_most ? "most" : "fewest", best, claimed);
    return WRONG;
}
