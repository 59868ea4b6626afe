// One line of input, checked against the limits of the solvers.
#pragma once

#include "swap.h"

#include <stdio.h>

#define REQUEST_BYTES_MAX 1000

typedef enum {
    INDEPENDENCE,
    COUNT,
    DOMINATION,
    TOTAL_DOMINATION,
    TOUR,
    SWAP,
    PROBLEM_COUNT,
} Problem;

typedef struct {
    Problem problem;
    Board board;
    SwapPuzzle puzzle; // for SWAP
    char refusal[160]; // why it gets no answer: one line of printable text
} Request;

typedef enum {
    READ_REQUEST,
    READ_BLANK,
    READ_REFUSED,
    READ_END,
} ReadOutcome;

// Takes one whole line from `input`, however long it is. Letter case does not matter.
ReadOutcome request_read(FILE *input, Request *request);

// Sets `refusal`, and returns false.
__attribute__((format(printf, 2, 3))) bool request_refuse(Request *request, const char *format,
                                                          ...);
