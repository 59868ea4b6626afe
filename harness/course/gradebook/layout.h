// Where an LMS's gradebook keeps its students, its grades and their maximum. To add an LMS, add a
// row in gradebook_layout.c.
#pragma once

#include "course/csv/sheet.h"

enum {
    GRADEBOOK_MAX_KEYS = 16
};

// Any column but those of the id and the grade may be NO_COLUMN.
typedef struct {
    const char *lms;
    size_t first_row; // of the students
    size_t id_column, name_column;
    size_t first_name_column; // where `name_column` has only the last name
    size_t keys[GRADEBOOK_MAX_KEYS],
        key_count;      // the columns that may identify a student, best first
    bool id_has_prefix; // as in "Participant 123"
    bool skips_above_maximum;
    size_t locked_column; // says "No" where the grade cannot be changed
    size_t comment_column, comment_format_column;

    size_t grade_column;
    size_t maximum_row, maximum_column;
    char maximum[32]; // as that cell, or a part of it, spells it
} GradebookLayout;

SheetTest gradebook_layout_is_head;

// The grade's column is the one titled `column` if that is given, else the only one there is, else
// the one titled like `assignment`.
bool gradebook_layout_find(const Sheet *sheet, const char *column, const char *assignment,
                           GradebookLayout *layout, GError **error);
