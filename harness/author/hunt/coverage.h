// Keeps count of what cases have shown of the reference's behaviour.
#pragma once

#include "author/hunt/atlas.h"

// What it is worth to show something for the first time.
enum {
    GAIN_REFUSAL = 1,          // this step with this idle reply
    GAIN_ACCEPTANCE = 1 << 10, // this step where it changes something
    GAIN_ENDING = 1 << 20,     // this way of ending, after refusals and a reset
    GAIN_LINE = 1 << 22,       // a line of output, by its words
};

typedef struct Coverage Coverage;

// It starts with what the suite's cases show.
Coverage *coverage_new(const Atlas *atlas);
void coverage_free(Coverage *coverage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coverage, coverage_free)

// What these exchanges would add. It never grows as more is shown.
uint64_t coverage_gain(const Coverage *coverage, const Exchange *exchanges, size_t count);
uint64_t coverage_ending_gain(const Coverage *coverage, const Exchange *last);

// Returns what it did add.
uint64_t coverage_show(Coverage *coverage, const Exchange *exchange);
void coverage_show_ending(Coverage *coverage, const Exchange *last);
size_t coverage_endings(const Coverage *coverage);

// Whether a case of the suite types this step at all.
bool coverage_has_typed(const Coverage *coverage, guint32 step);
