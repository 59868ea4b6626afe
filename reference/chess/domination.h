// The fewest pieces that attack a whole board.
#pragma once

#include "board.h"

typedef enum {
    DOMINATE_FREE_SQUARES,
    DOMINATE_ALL_SQUARES,
} Domination;

// One smallest arrangement, or no squares if there is none. The board must fit a Mask.
Squares domination_find(const Board *board, Domination kind);
