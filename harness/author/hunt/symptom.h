// How one suspect fails on one input.
#pragma once

#include "author/hunt/gist.h"
#include "author/hunt/suspects.h"

// It is the same whenever the mistake is. Only a student's dialogue is long enough to show several
// mistakes, so only there are they told apart.
typedef Gist Symptom;
#define SYMPTOM_NONE 0
#define SYMPTOM_TIMEOUT 1

Symptom symptom_of(Search *search, const Suspect *suspect, const Input *input, int64_t patience_ms);

// The same for people. The search's arena owns it, and its strings are safe text.
typedef struct {
    Verdict verdict;
    Failure *failure;        // NULL if it passes. It has a difference only if a comparison failed.
    char *expected, *actual; // the two lines; without a difference, the start of the two outputs
} SymptomWords;

SymptomWords symptom_describe(Search *search, const Suspect *suspect, const Input *input);

// A wrong greeting would hide all else. So this gives the suspect `lenient` rules, which ignore the
// few lines that it gets wrong in the dialogue without steps.
void symptom_overlook(Search *search, Suspect *suspect, const Input *no_steps);
