// Answers on stdout: as the assignment words them, and as diagrams for people.
#pragma once

#include "swap.h"

// The number of squares and a line of their names, or "none" if there are no squares.
void print_squares(const Board *board, const Squares *squares);
void print_moves(const Board *board, const SwapSolution *solution);

void draw_pieces(const Board *board, const Squares *pieces);
void draw_tour(const Board *board, const Squares *path);

// The start and the position after each move, with White in capitals.
void draw_moves(const Board *board, const SwapSolution *solution);
