// Where an LMS's gradebook keeps its students, its grades and their maximum. To add an LMS, add a
// row in gradebook_layout.c.
#pragma once

#include "class/sheet.h"

enum {
    GRADEBOOK_MAX_KEYS = 16
};

typedef struct {
    const char *lms;
    size_t first_row; // of the students
    size_t id_column, name_column;
    size_t keys[GRADEBOOK_MAX_KEYS],
        key_count;      // the columns that may identify a student, best first
    bool id_has_prefix; // as in "Participant 123"
    bool skips_above_maximum;
    size_t locked_column; // says "No" where the grade cannot be changed, or NO_COLUMN

    size_t grade_column;
    size_t maximum_row, maximum_column; // the latter may be NO_COLUMN
} GradebookLayout;

SheetTest gradebook_layout_is_head;

// The grade's column is the one titled `column` if that is given, else the only one there is, else
// the one titled like `assignment`.
bool gradebook_layout_find(const Sheet *sheet, const char *column, const char *assignment,
                           GradebookLayout *layout, GError **error);
