// Fills scores into a copy of the instructor's own Canvas or Moodle CSV. Only the bytes of the
// cells that get a score change.
#pragma once

#include "result/ledger.h"
#include "roster/roster.h"

typedef struct {
    const char *path;
    const char *column; // the title of the column to fill, or NULL
    gboolean scale;     // convert scores to the gradebook's maximum
} GradebookOptions;

typedef struct Gradebook Gradebook;

// Finds all that can be wrong with the file before anyone is graded. `students` is of Student.
Gradebook *gradebook_open(const GradebookOptions *options, const Suite *suite,
                          const GPtrArray *students, GError **error);
void gradebook_free(Gradebook *gradebook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gradebook, gradebook_free)

// `results` has a Result for each of those students, in their order. `remarks` gets lines of safe
// text: what was filled, then each row that was not, and each student who has no row.
GBytes *gradebook_fill(const Gradebook *gradebook, const GPtrArray *results, GPtrArray *remarks);
