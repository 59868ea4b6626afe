// The rules of movement, told by the distance between two squares.
#pragma once

#include <stdbool.h>

#define BOARD_LIMIT 26 // a column has one letter

// The first five are in the order of the names in chessboard.c.
typedef enum {
    PIECE_KING,
    PIECE_QUEEN,
    PIECE_ROOK,
    PIECE_BISHOP,
    PIECE_KNIGHT,
    PIECE_UNKNOWN,
} PieceKind;

typedef enum {
    NOBODY,
    WHITE,
    BLACK,
} Occupant;

// a1 is {0, 0}.
typedef struct {
    int file, rank;
} Square;

typedef struct {
    char text[24];
} SquareName;

typedef struct {
    PieceKind piece;
    int files, ranks;
    Occupant on[BOARD_LIMIT][BOARD_LIMIT];
} Chessboard;

#define OCCUPANT(board, square) ((board)->on[(square).file][(square).rank])

// Runs the next statement with `square` at a1, b1, ... a2, b2, ...
#define FOR_EACH_SQUARE(square, board)                                                             \
    for (Square square = {0, 0}; (square).rank < (board)->ranks;                                   \
         (square).file = ((square).file + 1) % (board)->files, (square).rank += !(square).file)

PieceKind piece_named(const char *name);
const char *piece_name(PieceKind piece);

// Reads a name like "c4" from the start of `text`, and returns what follows it, or NULL if there is
// no such name. The square may lie off the board.
const char *square_scan(const char *text, Square *square);
SquareName square_name(Square square);

bool is_on_board(const Chessboard *board, Square square);

// Whether the piece has this move on an empty board.
bool is_move(PieceKind piece, Square from, Square to);

// Whether a piece stands between the two ends of a move, and if so where the first one is.
bool find_obstacle(const Chessboard *board, Square from, Square to, Square *obstacle);

// Whether a piece of `side` attacks the square, and if so where one is.
bool find_attacker(const Chessboard *board, Square target, Occupant side, Square *attacker);
