// Runs the suspects on the inputs, and makes a few short findings of what they fail.
#pragma once

#include "author/hunt/suspects.h"

// The search's arena owns it. Strings are safe text.
typedef struct {
    Input *input;
    GPtrArray *suspects; // those who fail on it in one way; a mutant is in one finding only
    GPtrArray *failing;  // all who fail on it
    GPtrArray *merged;   // of HuntFinding: other inputs that seem to show the same mistake
    Standing standing;   // the best among the suspects
    size_t full_marks;   // how many of them have them
    bool is_disputed;    // most students with full marks fail on it

    // How the first of them fails:
    Verdict verdict;
    Failure *failure;        // it has a difference only if a comparison failed
    char *expected, *actual; // the two lines; without a difference, the start of the two outputs
} HuntFinding;

// The most urgent first. `inputs` need not be fair: one that a suspect fails is then checked.
GPtrArray *findings_search(Search *search, const GPtrArray *suspects, const GPtrArray *inputs);

// Whether `input` is fair, and each of `suspects` fails it.
bool findings_all_fail(Search *search, const GPtrArray *suspects, Input *input);
