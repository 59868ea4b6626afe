// Whose row is whose. A row that could be the wrong student's gets nobody, and a reason.
#pragma once

#include "course/roster/lookup.h"

typedef struct {
    size_t student;    // an index of the roster's, or NOBODY
    const char *doubt; // why it is not that student's for certain, or NULL
} RowOwner;

bool gradebook_is_student_row(const Sheet *sheet, const GradebookLayout *layout, size_t row);

// The row's name, from one cell or two.
char *gradebook_row_name(const Sheet *sheet, const GradebookLayout *layout, size_t row);

// Whether the two have the same letters and digits, as "Doe, Ann" and "anndoe" do.
bool names_are_alike(const char *a, const char *b);

// The set of all that the gradebook has in its column of ids.
GHashTable *gradebook_row_ids(Arena *arena, const Sheet *sheet, const GradebookLayout *layout);

// A RowOwner for each row. Only a team has several rows without a doubt. It fails if no row fits.
RowOwner *gradebook_match(const Sheet *sheet, const GradebookLayout *layout, const Roster *roster,
                          GError **error);
