// The cases that `--add` would write.
#pragma once

#include "author/hunt/search.h"

typedef struct {
    Script *script;
    GBytes *input;
    char *description;
    Outcome *answer; // the reference's
    Demands demands; // what the case grades of it
} Proposal;

// An empty array of them.
GPtrArray *proposals_new(void);

// Nothing is added if the suite or `proposals` have that input, or if the reference fails on it or
// answers differently the next time.
void proposals_add(GPtrArray *proposals, Search *search, const Script *script,
                   const char *description);
