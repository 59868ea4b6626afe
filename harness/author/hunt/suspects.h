// The programs that are searched: the students', or the reference with one mistake planted in each.
#pragma once

#include "author/hunt/mutate/mutation.h"
#include "author/hunt/search.h"
#include "course/roster/roster.h"

// Under the suite as it is.
typedef enum {
    STANDING_FULL_MARKS,
    STANDING_LOSES_POINTS,
    STANDING_FAILS_EVERY_CASE,
} Standing;

// The search's arena owns it.
typedef struct {
    const Student *student; // one of these two is NULL
    const Mutation *mutation;
    const Program *program;
    Standing standing;
    size_t first_failed; // the index of an input, or SIZE_MAX
} Suspect;

// Builds and grades the whole class. Adds a Suspect for each program that can be run; `notes` gets
// a sentence about each of the others.
void suspects_from_class(Search *search, const Roster *roster, GPtrArray *suspects,
                         GPtrArray *notes);

typedef struct {
    size_t made;   // the mutants that build
    size_t caught; // those of them that fail a case
} MutantCounts;

// Adds a Suspect for each mutant that passes every case. That the reference itself fails one is the
// caller's fault.
MutantCounts suspects_from_mutants(Search *search, GPtrArray *suspects, GPtrArray *notes);

// Those of them with this standing, borrowed.
GPtrArray *suspects_with(const GPtrArray *suspects, Standing standing);
