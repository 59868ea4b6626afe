// The fewest moves that put each side on the other's squares.
#pragma once

#include "board.h"

// The most positions that one search keeps.
#define SWAP_POSITIONS_MAX 1000000

typedef struct {
    Mask white, black;
} Position;

typedef struct {
    Position start;
    bool peaceful; // no piece may ever attack one of the other side
} SwapPuzzle;

typedef enum {
    SWAP_SOLVED,
    SWAP_IMPOSSIBLE,
    SWAP_TOO_LARGE,
    SWAP_OUT_OF_MEMORY,
} SwapOutcome;

typedef struct {
    int moves;
    Position *positions; // the start, and one after each move; the caller frees it
} SwapSolution;

// The board must fit a Mask. `solution` is set only for SWAP_SOLVED.
SwapOutcome swap_solve(const Board *board, const SwapPuzzle *puzzle, SwapSolution *solution);
