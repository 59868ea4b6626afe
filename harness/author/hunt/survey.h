// Sorts the steps by the words that the reference replies with when each is typed first.
#pragma once

#include "author/hunt/search.h"

typedef struct {
    // Where there are many steps, those with the commonest reply. They are presumed to do nothing.
    Script *dull;
    Script *slips;     // those of them that differ from a lively step in one character
    Script *lively;    // the others; there is at least one
    GPtrArray *groups; // of Script: the lively steps again, by kind of reply
    Script *resets;    // the lively steps that lead back to the start
    Script *onward;    // the other lively steps
} Survey;

Survey *survey_new(Search *search);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)
