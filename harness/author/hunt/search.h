// What every stage of a hunt shares: the reference, the clock, and the workers.
//
// Work is cut into jobs whose results depend only on the seed and on the job's number, and results
// are merged in that order. So the number of cores changes nothing but the time taken.
#pragma once

#include "author/hunt/steps.h"
#include "grade/grader.h"

typedef struct {
    Grader *grader;
    Grader *builder;     // the same with a caching runner, so that each program is built once
    const char *scratch; // a store that carries the jobs' results
    const Program *reference;
    const Model *model;
    const Steps *steps;
    guint32 seed;
    size_t workers;
    bool must_end;      // an input is of use only if the reference stops reading by itself
    gint64 deadline_us; // on the monotonic clock

    GHashTable *answers; // from short inputs to the variants of the reference's answers
    size_t jobs_started;
    bool cut_short;   // some work was left undone for lack of time
    bool is_unsteady; // a case was not proposed, since the reference would not pass it twice
    GError *error;    // the first one; nothing is run after it
} Search;

void search_clear(Search *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

// Starts the clock.
void search_allow(Search *search, int64_t time_ms);

// Brings the deadline forward to `share` of the time that is left. Returns the one that it had.
gint64 search_ration(Search *search, double share);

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

// The whole suite, or `only` one case of it, through the store. NULL after an error.
Result *search_grade(Search *search, const Submission *submission, const Case *only);

// Runs `program` on a model_case(). NULL after an error.
Outcome *search_run(Search *search, const Program *program, Case test, Patience patience);

// False after an error, which a broken checker is.
bool search_judge(Search *search, GBytes *input, const Checks *checks, const Outcome *outcome,
                  Judgement *judgement);

// What the reference does. NULL if it fails on the input, or after an error.
Outcome *search_answer_to(Search *search, GBytes *input, Patience patience);
Outcome *search_answer(Search *search, const Script *script, Patience patience);

// The stdout of its answer, with little patience; and that for no steps at all.
GBytes *search_output(Search *search, const Script *script);
GBytes *search_silence(Search *search);
