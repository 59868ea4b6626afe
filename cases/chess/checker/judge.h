// Judges the answer to one task. It solves nothing: the best number comes from the ANSWER file.
#pragma once

#include "task.h"
#include "words.h"

#define REASON_SIZE 200

typedef enum {
    RIGHT,
    WRONG,
    BETTER_THAN_BEST, // a valid answer that proves the ANSWER file wrong
} Ruling;

// Takes one answer from `output`. `best` may be NONE. For WRONG it fills `reason` with a clause
// that tells the student what to fix.
Ruling judge_answer(const Task *task, long best, Words *output, char reason[REASON_SIZE]);
