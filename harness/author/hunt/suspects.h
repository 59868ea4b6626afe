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
    STANDING_NOT_BUILT,
} Standing;

// The search's arena owns it.
typedef struct {
    const Student *student; // one of these two is NULL
    const Mutation *mutation;
    const Submission *submission;
    Standing standing;
    bool is_found; // a finding shows it

    // For the program that is being hunted; findings.h fills in the rest.
    const Program *program;
    const CompareRules *lenient; // they overlook its mistakes before a dialogue's first step
    Input *first_failed;         // borrowed from the inputs, or NULL
    size_t timeouts;             // so far
    size_t leads;                // how many of its failures have been followed
} Suspect;

// Builds and grades the whole class. Adds a Suspect for each submission that builds; `notes` gets a
// sentence about each of the others.
void suspects_from_class(Search *search, const Roster *roster, GPtrArray *suspects,
                         GPtrArray *notes);

// Adds a Suspect for each mutant that passes every case, and returns how many others fail one. That
// the reference itself does is the caller's fault. `language` NULL plants in any.
size_t suspects_from_mutants(Search *search, const Language *language, GPtrArray *suspects,
                             GPtrArray *notes);

// Those that have the search's program, ready to be run; but no mutant that has been found.
GPtrArray *suspects_to_search(Search *search, const GPtrArray *suspects, GPtrArray *notes);

// Those of them with this standing, borrowed.
GPtrArray *suspects_with(const GPtrArray *suspects, Standing standing);
