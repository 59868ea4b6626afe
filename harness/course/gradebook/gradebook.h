// Fills scores into a copy of the instructor's own CSV from an LMS. Only the bytes of the
// cells that get a score or feedback change.
#pragma once

#include "course/roster/roster.h"
#include "grade/result/student_view.h"

typedef struct {
    const char *path;
    const char *column;    // the title of the column to fill, or NULL
    gboolean scale;        // convert scores to the gradebook's maximum
    gboolean zero_missing; // give 0 to the rows of those who handed in nothing
} GradebookOptions;

typedef struct Gradebook Gradebook;

// These two find all that can be wrong with the file before anyone is graded. Between them, the
// roster can be opened with the set of gradebook_ids(). `roster` must outlive the gradebook.
Gradebook *gradebook_open(const GradebookOptions *options, const Suite *suite, GError **error);
bool gradebook_take_roster(Gradebook *gradebook, const Roster *roster, GError **error);
GHashTable *gradebook_ids(const Gradebook *gradebook);

void gradebook_free(Gradebook *gradebook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gradebook, gradebook_free)

// `results` has a Result for each of the roster's students, in their order. `remarks` gets lines of
// safe text: what was filled, then each row that was not or that held another grade, and each
// student who has no row.
GBytes *gradebook_fill(const Gradebook *gradebook, const GPtrArray *results, Disclosure disclosure,
                       GPtrArray *remarks);

const Lms *gradebook_lms(const Gradebook *gradebook);

// Sets the lateness of those of `results` of whom the gradebook tells it.
void gradebook_read_lateness(const Gradebook *gradebook, int64_t grace_s, const GPtrArray *results);
