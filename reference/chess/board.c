#include "board.h"

// The four straight steps, then the four diagonal ones.
static const Step compass[] = {{0, 1}, {1, 0},  {0, -1},  {-1, 0},
                               {1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
static const Step jumps[] = {{1, 2},   {2, 1},   {2, -1}, {1, -2},
                             {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};

const PieceRules piece_rules[PIECE_COUNT] = {
    [KING] = {"king", compass, 8, 'K', .slides = false},
    [QUEEN] = {"queen", compass, 8, 'Q', .slides = true},
    [ROOK] = {"rook", compass, 4, 'R', .slides = true},
    [BISHOP] = {"bishop", compass + 4, 4, 'B', .slides = true},
    [KNIGHT] = {"knight", jumps, 8, 'N', .slides = false},
};

int board_step(const Board *board, int square, Step step)
{
    int row = square / board->columns + step.rows;
    int column = square % board->columns + step.columns;
    if (row < 0 || row >= board->rows || column < 0 || column >= board->columns)
        return NO_SQUARE;
    return row * board->columns + column;
}

bool board_is_dark(const Board *board, int square)
{
    return (square / board->columns + square % board->columns) % 2 == 0;
}

static void list_attacks(Board *board, int from)
{
    const PieceRules *rules = &piece_rules[board->piece];
    board->attacks[from].count = 0;
    for (int i = 0; i < rules->step_count; i++) {
        int to = board_step(board, from, rules->steps[i]);
        while (to != NO_SQUARE) {
            squares_add(&board->attacks[from], to);
            to = rules->slides ? board_step(board, to, rules->steps[i]) : NO_SQUARE;
        }
    }
}

static void spread_region(Board *board, int square, int region)
{
    if (board->region[square] != NO_SQUARE)
        return;
    board->region[square] = region;
    for (int i = 0; i < board->attacks[square].count; i++)
        spread_region(board, board->attacks[square].at[i], region);
}

void board_init(Board *board, Piece piece, int rows, int columns)
{
    board->piece = piece;
    board->rows = rows;
    board->columns = columns;
    board->size = rows * columns;
    for (int square = 0; square < board->size; square++) {
        list_attacks(board, square);
        board->region[square] = NO_SQUARE;
    }
    for (int square = 0; square < board->size; square++)
        spread_region(board, square, square);
}

Mask squares_mask(const Squares *squares)
{
    Mask mask = 0;
    for (int i = 0; i < squares->count; i++)
        mask |= MASK_OF(squares->at[i]);
    return mask;
}
