// A failed case again, on a terminal, to see where in the output each word of input was typed.
#pragma once

#include "grade/explain/explain.h"

// NULL if that cannot be done here.
Outcome *replay_run(const FailedCase *failed);

// Whether it printed what the scoring run did. After a crash it may hold more: what was left in a
// buffer.
bool replay_reproduces(const Outcome *scored, const Outcome *replay);

// Sets the failure's dialogue, and the `after_input` of its difference.
void replay_add_dialogue(Failure *failure, const FailedCase *failed, const Outcome *replay);

// Whether the program asked for input after it had all been read. `replay` may be NULL.
bool replay_reached_end(const Outcome *replay);

typedef enum {
    READING_NOT_AT_END,
    READING_UP_TO_END, // before it printed anything, as one does that first reads all its input
    READING_PAST_END,
} ReadingPastEnd;

// What the end of the input has to do with a run that never ended. It may run the program again.
ReadingPastEnd replay_find_reading(const FailedCase *failed, const Outcome *replay);
