// Great 13: jump pegs over one another until one is left. docs/examples.md has the rules.
#include "board.h"

#include <ctype.h>
#include <stdio.h>

// Reads the next character that is not whitespace, as a capital. False once the input has ended.
static bool read_letter(char *letter)
{
    if (scanf(" %c", letter) != 1)
        return false;
    *letter = (char)toupper((unsigned char)*letter);
    return true;
}

// The first rule that a move breaks, or NULL if it is legal.
static const char *find_mistake(char from, char over, char to)
{
    if (!board_is_line(from, over, to))
        return "Pieces must be adjacent. Please retry";
    if (!board_has_peg(from))
        return "Source must have a piece. Please retry";
    if (!board_has_peg(over))
        return "Must jump a piece. Please retry";
    if (board_has_peg(to))
        return "Destination must be blank. Retry";
    return NULL;
}

// Makes the move if it is legal, and otherwise says why it is not.
static bool try_move(char from, char over, char to)
{
    const char *mistake = find_mistake(from, over, to);
    if (mistake) {
        printf("\n   *** %s\n\n", mistake);
        return false;
    }
    board_set_peg(from, false);
    board_set_peg(over, false);
    board_set_peg(to, true);
    board_print();
    return true;
}

// True if the player wins, and false if they leave or the input ends.
static bool play(void)
{
    int move_number = 1;
    board_reset();
    board_print();

    while (board_count_pegs() > 1) {
        printf("%d. Enter positions from, jump, and to (e.g. EFG): ", move_number);
        char from, over, to;
        if (!read_letter(&from))
            return false;

        if (from == 'X') {
            printf("Exiting\n");
            return false;
        }
        if (from == 'R') {
            printf("\n   *** Restarting\n");
            move_number = 1;
            board_reset();
            board_print();
            continue;
        }

        if (!read_letter(&over) || !read_letter(&to))
            return false;
        if (try_move(from, over, to))
            move_number++;
    }
    return true;
}

int main(void)
{
    printf("Welcome to Great 13.\n"
           "Jump a peg over its neighbour into a blank, along a row, a column or a diagonal.\n"
           "The peg that you jump is taken away. Leave one peg, anywhere, to win.\n"
           "Type three letters to move, R to restart or X to exit.\n");

    if (play())
        printf("\nCongratulations, you did it!\n");
    else
        printf("\nBetter luck next time.\n");
    printf("Done.\n");
    return 0;
}
