// The grades that a results folder already holds, and the rules that keep them from being lost.
#pragma once

#include "course/results/folder.h"
#include "course/roster/roster.h"
#include "grade/result/result.h"

typedef struct {
    char *path;
    GPtrArray *results;     // of Result, as report_class_read() gives them; empty if there are none
    GHashTable *by_student; // from an id to one of those
    GPtrArray *dropped;     // those whose student is no longer in the class
    bool of_another_suite;
    bool replace;
} Earlier;

// It refuses to go on where the grades cannot be read. Unless `replace` is set, it also refuses
// where they are of another suite.
Earlier *earlier_read(const ResultsFolder *folder, const Suite *suite, bool replace,
                      GError **error);
void earlier_free(Earlier *earlier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Earlier, earlier_free)

// Finds who of them is not among `students` (of Student). Unless `replace` is set, that is refused.
bool earlier_take_class(Earlier *earlier, const GPtrArray *students, GError **error);

// Whether `results` may take their place. A score never gives way to no score, and a new student
// without one gets into the reports only under `replace`.
bool earlier_give_way(const Earlier *earlier, const GPtrArray *results, GError **error);
