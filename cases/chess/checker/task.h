// One request of a case's input.
#pragma once

#include "chessboard.h"

// The first six are in the order of the names in task.c.
typedef enum {
    TASK_INDEPENDENCE,
    TASK_COUNT,
    TASK_DOMINATION,
    TASK_TOTAL_DOMINATION,
    TASK_TOUR,
    TASK_SWAP,
    TASK_UNKNOWN,
} TaskKind;

typedef struct {
    TaskKind kind;
    Chessboard board; // empty, but for the two sides of a swap
    bool peaceful;
    char title[48]; // "tour knight 5 5"
} Task;

typedef enum {
    LINE_TASK,
    LINE_BLANK,
    LINE_MALFORMED,
} LineKind;

// Cuts `line` into pieces as it reads it.
LineKind task_parse(char *line, Task *task);
