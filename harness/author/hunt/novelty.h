// Tells the few outputs that show something new from the many that do not.
#pragma once

#include "base/slice.h"

#include <stdint.h>

typedef struct Novelty Novelty;

// It knows all that `earlier` (or NULL) does, but leaves that unchanged.
Novelty *novelty_new(const Novelty *earlier);
void novelty_free(Novelty *novelty);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Novelty, novelty_free)

// These remember what they are shown.

// Whether this exact reply, given by its shape, is seen for the first time.
bool novelty_of_reply(Novelty *novelty, uint64_t reply);

// Whether `output` has a rare line that has not yet followed the same few lines. The last line of
// a game that was won is such a line, once for each way of winning.
bool novelty_of_output(Novelty *novelty, Slice output);
