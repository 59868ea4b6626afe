// The most pieces of which none attacks another.
#pragma once

#include "board.h"

// One largest arrangement.
Squares independence_find(const Board *board);

// How many largest arrangements there are. Mirror images and rotations count separately.
long independence_count(const Board *board);
