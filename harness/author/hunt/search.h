// What every stage of a hunt shares: the reference, the clock, and the workers.
//
// Only this process draws random numbers, and the workers' results are taken in the order of their
// jobs. So the number of cores changes nothing but the time taken.
#pragma once

#include "author/hunt/model.h"
#include "grade/grader.h"

// What the reference does on the author's cases, and so may do on a fair input. See answers.h.
typedef struct {
    bool runs_out, leaves_some; // it asks for more input than there is, or for less
    bool prints_oddities;
    bool lacks_newlines;    // so that one at the end of an input must make no difference to it
    const Program *checked; // built with sanitizers; NULL if it cannot be, or if they stop a case
    bool checked_leaves_some;
    GPtrArray *excerpts;   // for each case with `expect_contains`, the places of its texts
    size_t longest_output; // in bytes
    bool has_reset;        // a step of its dialogue that leads back to the start
    int64_t reset;
} Habits;

typedef struct {
    Grader *grader;
    Grader *stored;      // the same with a store, so that nothing is built or run twice
    const char *scratch; // that store, which also carries the jobs' results
    Arena *arena;        // it lasts as long as the findings
    const Program *reference;
    const Model *model;
    Habits habits;
    const GPtrArray *forms;
    // Where calls are compiled, these are compiled together, and any other by itself.
    GPtrArray *calls;
    GRand *random;
    size_t effort;
    gint64 deadline_us; // on the monotonic clock
    size_t jobs_started;
    bool cut_short;   // some work was left undone for lack of time
    bool is_unsteady; // the reference has answered an input in two ways
    GError *error;    // the first one; nothing is run after it
} Search;

// A random number from 0 to below `limit`, and true with this chance.
guint search_below(Search *search, size_t limit);
bool search_chance(Search *search, double chance);

// Brings the deadline forward to `share` of the time that is left. Returns the one that it had.
gint64 search_ration(Search *search, double share);

// False after an error, and once time is up, which it notes.
bool search_goes_on(Search *search);

// Runs in a forked worker, on its own copy of `search`, and appends its result to `result`.
typedef void SearchJob(Search *search, const void *state, size_t index, GArray *result);

typedef struct {
    const char *activity; // for the progress bar
    size_t count;
    SearchJob *job;
    const void *state;
    guint item_size; // of the results
} Jobs;

// The result (GArray) of each job. After an error there are none.
GPtrArray *search_map(Search *search, Jobs jobs);

// A limit on CPU time under which an endless loop costs little; and the suite's own limit.
#define PATIENCE_SHORT_MS 300
#define PATIENCE_FULL_MS INT64_MAX

#define SANITIZER_FLAGS                                                                            \
    ((const char *[]){"-fsanitize=address,undefined", "-fno-sanitize-recover=all", NULL})

// Whether each new input costs a build.
bool search_compiles_calls(const Search *search);

// Says that these inputs are about to be run.
void search_expect(Search *search, const GPtrArray *inputs);

// The program that can make the case's call, which is `program` or belongs to `arena`. It sets the
// number of the call. NULL after an error.
const Program *search_program_for(Search *search, const Program *program, Case *test, Arena *arena);

// NULL after an error.
Outcome *search_run(Search *search, const Grader *grader, const Program *program, Case test,
                    int64_t patience_ms);

// A broken checker is an error, after which every verdict is a pass.
Judgement search_judge(Search *search, const Case *test, const Outcome *outcome);

// With the model's settings, through the store. NULL after an error.
Program *search_build(Search *search, const Submission *submission);
