// Fills scores into a copy of the instructor's own CSV from an LMS. Only the bytes of the
// cells that get a score or feedback change.
#pragma once

#include "course/gradebook/match.h"
#include "grade/result/student_view.h"

typedef struct {
    const char *path;
    const char *column;    // the title of the column to fill, or NULL
    gboolean scale;        // convert scores to the gradebook's maximum
    gboolean zero_missing; // give 0 to the rows of those who handed in nothing
} GradebookOptions;

typedef struct {
    Arena *arena;
    Sheet *sheet;
    GradebookLayout layout;
    Points suite_maximum, maximum;
    bool zero_missing;
    GHashTable *ids; // the set of all that it has in its column of ids

    const Roster *roster;
    RowOwner *owners; // for each row
    size_t *rows;     // for each of the roster's students: one of theirs, or 0
} Gradebook;

// These two find all that can be wrong with the file before anyone is graded. Between them, the
// roster can be opened with the gradebook's `ids`. `roster` must outlive the gradebook.
Gradebook *gradebook_open(Arena *arena, const GradebookOptions *options, const Suite *suite,
                          GError **error);
bool gradebook_take_roster(Gradebook *gradebook, const Roster *roster, GError **error);

// `results` has a Result for each of the roster's students, in their order. `remarks` gets lines of
// safe text: what was filled, then each row that was not or that held another grade, and each
// student who has no row.
GBytes *gradebook_fill(const Gradebook *gradebook, const GPtrArray *results, Disclosure disclosure,
                       GPtrArray *remarks);

// Sets the lateness of those of `results` of whom the gradebook tells it.
void gradebook_read_lateness(const Gradebook *gradebook, const LatePolicy *policy,
                             const GPtrArray *results);

// column.c
Sheet *gradebook_read_sheet(const char *path, GError **error);

// The grade's column is the one titled `column` if that is given, else the only one there is, else
// the one titled like `assignment`.
bool gradebook_find_layout(const Sheet *sheet, const char *column, const char *assignment,
                           GradebookLayout *layout, GError **error);
