#include "board.h"

#include <stdio.h>
#include <stdlib.h>

// The assignment asks for 13 separate variables. Each is true while it holds a peg.
static bool a, b, c, d, e, f, g, h, i, j, k, l, m;

// The one place that ties a letter to its variable.
static bool *variable_for(char position)
{
    // clang-format off
    switch (position) {
    case 'A': return &a;
    case 'B': return &b;
    case 'C': return &c;
    case 'D': return &d;
    case 'E': return &e;
    case 'F': return &f;
    case 'G': return &g;
    case 'H': return &h;
    case 'I': return &i;
    case 'J': return &j;
    case 'K': return &k;
    case 'L': return &l;
    default:  return &m;
    }
    // clang-format on
}

bool board_has_peg(char position)
{
    return *variable_for(position);
}

void board_set_peg(char position, bool present)
{
    *variable_for(position) = present;
}

void board_reset(void)
{
    for (int position = 'A'; position <= 'M'; position++)
        board_set_peg((char)position, position != 'G');
}

int board_count_pegs(void)
{
    return a + b + c + d + e + f + g + h + i + j + k + l + m;
}

static char mark(bool peg)
{
    return peg ? '#' : '.';
}

void board_print(void)
{
    printf("\n     Board    Position \n");
    printf("       %c          A    \n", mark(a));
    printf("     %c %c %c      B C D  \n", mark(b), mark(c), mark(d));
    printf("   %c %c %c %c %c  E F G H I\n", mark(e), mark(f), mark(g), mark(h), mark(i));
    printf("     %c %c %c      J K L  \n", mark(j), mark(k), mark(l));
    printf("       %c          M    \n\n", mark(m));
}

// The letter in the middle column of the row that holds `position`.
static char middle_of_row(char position)
{
    if (position == 'A' || position == 'M')
        return position;
    if (position <= 'D')
        return 'C';
    return position <= 'I' ? 'G' : 'K';
}

// Rows and columns run from -2 to 2, with G at (0, 0).
static int row_of(char position)
{
    // The middles A, C, G, K and M lie -6, -4, 0, 4 and 6 letters from G.
    return (middle_of_row(position) - 'G') / 3;
}

static int column_of(char position)
{
    return position - middle_of_row(position);
}

static bool is_position(char letter)
{
    return letter >= 'A' && letter <= 'M';
}

bool board_is_line(char from, char over, char to)
{
    if (!is_position(from) || !is_position(over) || !is_position(to) || from == over)
        return false;

    // One step, straight or diagonal, must lead to `over`, and the same step again to `to`.
    int down = row_of(over) - row_of(from);
    int right = column_of(over) - column_of(from);
    return abs(down) <= 1 && abs(right) <= 1 && row_of(to) == row_of(over) + down &&
           column_of(to) == column_of(over) + right;
}
