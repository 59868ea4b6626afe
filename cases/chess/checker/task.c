#include "task.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SPACE " \t\r\n\v\f"

static const char *const names[] = {"independence",     "count", "domination",
                                    "total-domination", "tour",  "swap"};

// The next word of the line that strtok is working on, or "".
static const char *next_word(void)
{
    const char *word = strtok(NULL, SPACE);
    return word ? word : "";
}

static bool read_length(int *length)
{
    char *rest;
    long number = strtol(next_word(), &rest, 10);
    *length = (int)number;
    return !*rest && number >= 1 && number <= BOARD_LIMIT;
}

static bool read_side(Chessboard *board, Occupant side)
{
    for (const char *text = next_word();; text++) {
        Square square;
        text = square_scan(text, &square);
        if (!text || !is_on_board(board, square) || OCCUPANT(board, square) != NOBODY)
            return false;
        OCCUPANT(board, square) = side;
        if (*text != ',')
            return !*text;
    }
}

LineKind task_parse(char *line, Task *task)
{
    const char *word = strtok(line + (strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0), SPACE);
    if (!word)
        return LINE_BLANK;

    *task = (Task){0};
    Chessboard *board = &task->board;
    while (task->kind != TASK_UNKNOWN && strcasecmp(word, names[task->kind]) != 0)
        task->kind++;
    board->piece = piece_named(next_word());
    if (task->kind == TASK_UNKNOWN || board->piece == PIECE_UNKNOWN ||
        !read_length(&board->ranks) || !read_length(&board->files))
        return LINE_MALFORMED;
    snprintf(task->title, sizeof task->title, "%s %s %d %d", names[task->kind],
             piece_name(board->piece), board->ranks, board->files);

    if (task->kind == TASK_SWAP) {
        if (!read_side(board, WHITE) || !read_side(board, BLACK))
            return LINE_MALFORMED;
        word = next_word();
        task->peaceful = strcasecmp(word, "peaceful") == 0;
        if (*word && !task->peaceful)
            return LINE_MALFORMED;
    }
    return *next_word() ? LINE_MALFORMED : LINE_TASK;
}
