// A board, and where one kind of piece can go on it while it is empty.
//
// All the pieces of a problem are of one kind, so one that stands in another's way attacks all that
// it hides. Whether a square is attacked therefore never depends on blocking; only moving does.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define SIDE_MAX 12
#define SQUARES_MAX (SIDE_MAX * SIDE_MAX)
#define NO_SQUARE (-1)

// A square is row * columns + column, so a1 is 0.
typedef struct {
    int count;
    int at[SQUARES_MAX];
} Squares;

typedef enum {
    KING,
    QUEEN,
    ROOK,
    BISHOP,
    KNIGHT,
    PIECE_COUNT,
} Piece;

typedef struct {
    int rows, columns;
} Step;

typedef struct {
    const char *name;
    const Step *steps;
    int step_count;
    char letter;
    bool slides;
} PieceRules;

extern const PieceRules piece_rules[PIECE_COUNT];

typedef struct {
    Piece piece;
    int rows, columns, size;
    Squares attacks[SQUARES_MAX];
    // The piece can travel between two squares exactly if they have the same region. A region is
    // named by its lowest square.
    int region[SQUARES_MAX];
} Board;

void board_init(Board *board, Piece piece, int rows, int columns);

// The square one step away, or NO_SQUARE beyond the edge.
int board_step(const Board *board, int square, Step step);

// Whether the square has a1's colour.
bool board_is_dark(const Board *board, int square);

static inline void squares_add(Squares *squares, int square)
{
    squares->at[squares->count++] = square;
}

// A set of squares, on a board with no side longer than MASK_SIDE_MAX.
typedef uint64_t Mask;

#define MASK_SIDE_MAX 8
#define MASK_SQUARES (MASK_SIDE_MAX * MASK_SIDE_MAX)
#define MASK_OF(square) ((Mask)1 << (square))
#define MASK_SIZE(mask) __builtin_popcountll(mask)
#define MASK_FIRST(mask) __builtin_ctzll(mask)

Mask squares_mask(const Squares *squares);
