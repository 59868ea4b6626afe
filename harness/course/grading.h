// Grades many students on all cores, with results that do not depend on how many there are.
//
// Every result is put together in this process, from the store. From the first student on whom the
// store lacks something, forked workers go ahead and fill it. They store nothing that a busy host
// may have caused, such as a wall-clock timeout, so that is run once more here, alone. The same
// goes for whatever a worker failed at or died of.
#pragma once

#include "course/roster/roster.h"
#include "grade/grade.h"
#include "run/store/runners.h"

typedef struct {
    const Suite *suite;
    const Roster *roster;
    Runner *host; // does what `store` lacks
    RunStore *store;
    const char *disk; // a folder on the store's disk
    size_t jobs;
} Grading;

// A Result for each of `students` (of Student), in their order. Where one cannot be graded, that
// result has an `error`. A full disk ends it all, and so does a suite that lets no program run.
GPtrArray *grading_run(const Grading *grading, const GPtrArray *students, GError **error);

// One student, with whatever runner the grader has.
Result *grading_try(Grader *grader, const Roster *roster, const Student *student, GError **error);

// Grades the suite's reference, if that is at hand. A case that it fails here would be a zero for
// the whole class, and is the caller's fault.
bool grading_check_reference(const Grading *grading, GError **error);

// The results of as many of the first `students` as have all their work in the store.
GPtrArray *grading_recall(const Grading *grading, const GPtrArray *students);

// Those of `students` that are in shard `index` (from 1) of `count`. That depends only on the id.
GPtrArray *grading_shard(const GPtrArray *students, size_t index, size_t count);
