// A failed case again, on a terminal, to see where in the output each word of input was typed.
#pragma once

#include "grade/grade.h"

// Sets `replay` to the run on a terminal, or to NULL if that cannot be done here or does not print
// what the scoring run printed. After a crash it may hold more: what was left in a buffer.
// The only error is NOT_STORED_ERROR.
bool replay_run(const FailedCase *failed, Outcome **replay, GError **error);

// Sets the failure's dialogue, and the `after_input` of its difference.
void replay_add_dialogue(Failure *failure, const FailedCase *failed, const Outcome *replay);

// Whether the program asked for input after it had all been read. If so, `output_offset` is how
// much it had printed by then.
bool replay_reached_end(const Outcome *replay, size_t *output_offset);
