// Runs the suspects on the inputs, and makes a few short findings of what they fail.
#pragma once

#include "author/hunt/symptom.h"

// The search's arena owns it.
typedef struct {
    Input *input;
    GPtrArray *suspects; // those who fail on it in one way; a mutant is in one finding only
    SymptomWords shown;  // by the first of them
    GPtrArray *merged;   // of HuntFinding: other inputs that seem to show the same mistake
    Input *whole;        // `input` and then those, as far as they can be joined
    Standing standing;   // the best among the suspects
    size_t full_marks;   // how many of them have them
    bool is_disputed;    // most students with full marks fail on it
} HuntFinding;

// The most urgent first. `inputs` need not be fair: one that a suspect fails is then checked.
GPtrArray *findings_search(Search *search, const GPtrArray *suspects, const GPtrArray *inputs);

// The two dialogues as one, which the arena owns; NULL unless that is fair and all `suspects` fail.
Input *findings_join(Search *search, const Input *first, const Input *second,
                     const GPtrArray *suspects);
