// The Great 13 board. A position is a capital letter:
//
//         A
//       B C D
//     E F G H I
//       J K L
//         M
#pragma once

#include <stdbool.h>

// Puts a peg everywhere but on G.
void board_reset(void);

void board_print(void);
int board_count_pegs(void);

// Whether these are three neighbours along one straight line. They may be any characters.
bool board_is_line(char from, char over, char to);

// These two need a position from A to M.
bool board_has_peg(char position);
void board_set_peg(char position, bool present);
