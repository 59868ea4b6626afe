// What every stage of a hunt shares: the reference, the clock, and the workers.
//
// Work is cut into jobs whose results depend only on the seed and on the job's number, and results
// are merged in that order. So the number of cores changes nothing but the time taken.
#pragma once

#include "grade/grader.h"
#include "hunt/steps.h"

typedef struct {
    Grader *grader;
    Grader *builder;     // the same with a caching runner, so that each program is built once
    const char *scratch; // a store that carries the jobs' results
    Program *reference;
    const Steps *steps;
    guint32 seed;
    size_t workers;
    gint64 deadline_us; // on the monotonic clock

    size_t jobs_started;
    bool cut_short; // some work was left undone for lack of time
    GError *error;  // the first one; nothing is run after it
} Search;

// False after an error, and once time is up, which it notes.
bool search_goes_on(Search *search);

// Runs in a forked worker, on its own copy of `search`. It returns a floating variant.
typedef GVariant *SearchJob(Search *search, const void *state, size_t index);

typedef struct {
    const char *activity; // for the progress bar
    size_t count;
    SearchJob *job;
    const void *state;
    double share; // of the time that is left
} Jobs;

// The result (GVariant) of each job. After an error there are none.
GPtrArray *search_map(Search *search, Jobs jobs);

typedef enum {
    PATIENCE_SHORT, // a fraction of a second, so that an endless loop costs little
    PATIENCE_FULL,  // the suite's time limit
} Patience;

// What the reference prints for `script`. NULL if it fails on it, or after an error.
GBytes *search_answer(Search *search, const Script *script, Patience patience);

// Its answer to no steps at all.
GBytes *search_silence(Search *search);

// Runs `program` on `script`, and judges it against `answer`. NULL after an error.
Outcome *search_try(Search *search, Program *program, const Script *script, GBytes *answer,
                    Patience patience, Judgement *judgement);
