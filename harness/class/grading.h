// Grades many students on all cores, with results that do not depend on how many there are.
//
// Every result is put together in this process, from the store. Whoever cannot be graded from the
// store alone goes to forked workers, which only fill it. They store nothing that a busy host may
// have caused, such as a wall-clock timeout, so that is run once more here, alone. The same goes
// for whatever a worker failed at or died of.
#pragma once

#include "grade/grader.h"
#include "result/result.h"
#include "roster/roster.h"

typedef struct {
    Grader *grader; // with a store
    const Roster *roster;
    size_t jobs;
} Grading;

// A Result for each of `students` (of Student), in their order. Where the host fails one student,
// that result has an `error`. A full disk or a fault in the suite ends it all.
GPtrArray *grading_run(const Grading *grading, const GPtrArray *students, GError **error);

// Whether all the work for `students` is in the store.
bool grading_is_done(const Grading *grading, const GPtrArray *students);

// Those of `students` that are in shard `index` (from 1) of `count`. That depends only on the id.
GPtrArray *grading_shard(const GPtrArray *students, size_t index, size_t count);
