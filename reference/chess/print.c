#include "print.h"

#include <ctype.h>
#include <stdio.h>

// What is drawn on each square; an empty text is drawn as a dot.
typedef struct {
    int width;
    char text[SQUARES_MAX][12];
} Diagram;

static void print_square(const Board *board, int square)
{
    printf("%c%d", 'a' + square % board->columns, square / board->columns + 1);
}

void print_squares(const Board *board, const Squares *squares)
{
    if (squares->count == 0) {
        puts("none");
        return;
    }
    printf("%d\n", squares->count);
    for (int i = 0; i < squares->count; i++) {
        print_square(board, squares->at[i]);
        putchar(i + 1 < squares->count ? ' ' : '\n');
    }
}

static void print_move(const Board *board, const SwapSolution *solution, int move)
{
    const Position *after = &solution->positions[move], *before = after - 1;
    Mask was = before->white | before->black, is = after->white | after->black;
    print_square(board, MASK_FIRST(was & ~is));
    putchar('-');
    print_square(board, MASK_FIRST(is & ~was));
}

void print_moves(const Board *board, const SwapSolution *solution)
{
    printf("%d\n", solution->moves);
    for (int move = 1; move <= solution->moves; move++) {
        print_move(board, solution, move);
        putchar(move < solution->moves ? ' ' : '\n');
    }
}

static void draw(const Board *board, const Diagram *diagram)
{
    for (int row = board->rows - 1; row >= 0; row--) {
        printf("%2d ", row + 1);
        for (int column = 0; column < board->columns; column++) {
            const char *text = diagram->text[row * board->columns + column];
            printf(" %*s", diagram->width, *text ? text : ".");
        }
        putchar('\n');
    }
    printf("   ");
    for (int column = 0; column < board->columns; column++)
        printf(" %*c", diagram->width, 'a' + column);
    printf("\n\n");
}

void draw_pieces(const Board *board, const Squares *pieces)
{
    Diagram diagram = {.width = 1};
    for (int i = 0; i < pieces->count; i++)
        diagram.text[pieces->at[i]][0] = piece_rules[board->piece].letter;
    draw(board, &diagram);
}

void draw_tour(const Board *board, const Squares *path)
{
    Diagram diagram = {0};
    for (int i = 0; i < path->count; i++)
        diagram.width = snprintf(diagram.text[path->at[i]], sizeof diagram.text[0], "%d", i + 1);
    draw(board, &diagram);
}

static void draw_position(const Board *board, Position position)
{
    Diagram diagram = {.width = 1};
    char letter = piece_rules[board->piece].letter;
    for (int square = 0; square < board->size; square++) {
        if (position.white & MASK_OF(square))
            diagram.text[square][0] = letter;
        if (position.black & MASK_OF(square))
            diagram.text[square][0] = (char)tolower(letter);
    }
    draw(board, &diagram);
}

void draw_moves(const Board *board, const SwapSolution *solution)
{
    draw_position(board, solution->positions[0]);
    for (int move = 1; move <= solution->moves; move++) {
        printf("%d. ", move);
        print_move(board, solution, move);
        putchar('\n');
        draw_position(board, solution->positions[move]);
    }
}
