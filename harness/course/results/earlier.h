// The grades that a results folder already holds, and the rules that keep them from being lost.
#pragma once

#include "course/results/folder.h"
#include "course/roster/roster.h"
#include "grade/result/result.h"

typedef struct {
    const char *path;       // of the folder
    GPtrArray *results;     // of Result, as report_class_read() gives them; empty if there are none
    GHashTable *by_student; // from an id to one of those
    GPtrArray *dropped;     // those whose id is no longer in the class
    GHashTable *misread;    // from a student's id to the dropped result that was in fact theirs
    bool of_another_suite;  // and so about to be replaced
    bool replace;
} Earlier;

// It refuses to go on where the grades cannot be read. The folder's arena owns it.
Earlier *earlier_read(const ResultsFolder *folder, bool replace, GError **error);

// A folder belongs to one assignment. Unless `replace` is set, this refuses a suite whose name is
// not that of the results, or not `recorded_name`, which may be NULL.
bool earlier_take_suite(Earlier *earlier, const Suite *suite, const char *recorded_name,
                        GError **error);

// Finds who of them is not among `students` (of Student). Unless `replace` is set, that is refused.
bool earlier_take_class(Earlier *earlier, const GPtrArray *students, GError **error);

// The student's result for this assignment, or NULL.
const Result *earlier_result(const Earlier *earlier, const char *student);

// Whether `results` may take their place. A score never gives way to no score, and a new student
// without one gets into the reports only under `replace`.
bool earlier_give_way(const Earlier *earlier, const GPtrArray *results, GError **error);
