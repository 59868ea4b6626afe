// One short input, those who go wrong on it in one way, and that way, ready to show.
#pragma once

#include "author/hunt/subject.h"

// Strings are safe text.
typedef struct {
    Script *script;
    Signature signature;
    bool is_widespread; // many different steps set it off
    GPtrArray *subjects;
    Verdict verdict;
    bool is_in_step;  // as many lines follow the difference in both texts
    bool is_rejected; // by a checker
    char *diagnosis;
    Difference *difference; // NULL unless a comparison failed; it has only the first differing rows
    GPtrArray *dialogue;    // with a difference in stdout: the line on which a step was last typed
    char *expected, *actual; // the two lines; without a difference, the start of the two outputs
} Example;

// `symptom` is what one of them showed. It starts with no subjects.
Example *example_new(Search *search, const Script *script, const Symptom *symptom);
void example_free(Example *example);
