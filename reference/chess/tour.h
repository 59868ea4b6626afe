// A path that stops once on every square; for a bishop, on every square of a1's colour.
#pragma once

#include "board.h"

// The squares in order, or no squares if there is no tour.
Squares tour_find(const Board *board);
