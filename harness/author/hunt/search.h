// What every stage of a hunt shares: the reference, the clock, and the workers.
//
// Only this process draws random numbers, and each job has its own place for its result. So the
// number of cores changes nothing but the time taken.
#pragma once

#include "author/hunt/constants.h"
#include "author/hunt/model.h"
#include "grade/grader.h"

#define MAX_CASES 12 // that one hunt adds

typedef struct {
    Grader *grader;
    Grader *stored; // the same with a store, so that nothing is built or run twice
    Arena *arena;   // it lasts as long as the findings
    const Model *model;
    const Program *reference;
    Constants constants;
    GRand *random;
    size_t effort;

    // See answers.h.
    const Program *checked; // the reference with sanitizers, or NULL
    unsigned usual_flaws;
    GPtrArray *excerpts;   // for each case with `expect_contains`, the places of its texts
    size_t longest_output; // in bytes

    Picks *resets;    // the steps of the dialogue that lead back to its start
    GPtrArray *calls; // where calls are compiled, these are compiled together

    gint64 deadline_us; // on the monotonic clock
    bool cut_short;     // some work was left undone for lack of time
    bool is_unsteady;   // the reference has answered an input in two ways
    GError *error;      // the first one; nothing is run after it
} Search;

// A random number from 0 to below `limit`, and true with this chance.
guint search_below(Search *search, size_t limit);
bool search_chance(Search *search, double chance);

// Brings the deadline forward to `share` of the time that is left. Returns the one that it had.
gint64 search_ration(Search *search, double share);

// False after an error, and once time is up, which it notes.
bool search_goes_on(Search *search);

typedef struct {
    const char *activity; // for the progress bar
    size_t count;
    // Runs in a forked worker, on its own copy of `search`. Its result starts as zeros.
    void (*job)(Search *search, const void *state, size_t index, void *result);
    const void *state;
    size_t result_size;
} Jobs;

// An array of the results, for g_free(). After an error they are all zeros.
void *search_map(Search *search, Jobs jobs);

// A limit on CPU time under which an endless loop costs little; and the suite's own limit.
#define PATIENCE_SHORT_MS 300
#define PATIENCE_FULL_MS INT64_MAX

#define SANITIZER_FLAGS                                                                            \
    ((const char *[]){"-fsanitize=address,undefined", "-fno-sanitize-recover=all", NULL})

// Says that these inputs are about to be run, so that one build can serve all their calls.
void search_expect(Search *search, const GPtrArray *inputs);

// The program that can make the case's call, which is `program` or belongs to `arena`. It sets the
// number of the call. NULL after an error.
const Program *search_program_for(Search *search, const Program *program, Case *test, Arena *arena);

// NULL after an error, and where the host has no terminal for a case that asks for one.
Outcome *search_run(Search *search, const Grader *grader, const Program *program, Case test,
                    int64_t patience_ms);
