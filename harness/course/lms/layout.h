// Where a gradebook keeps its students, its grades and their maximum, and what helps an LMS's hooks
// to find that out.
#pragma once

#include "course/csv/sheet.h"

enum {
    GRADEBOOK_MAX_KEYS = 16
};

// Any column but those of the id and the grade may be NO_COLUMN.
typedef struct {
    const struct Lms *lms;
    size_t first_row; // of the students
    size_t id_column, name_column;
    size_t first_name_column;        // where `name_column` has only the last name
    size_t keys[GRADEBOOK_MAX_KEYS]; // the columns that may identify a student, best first
    size_t key_count;
    size_t team_column;
    bool has_foreign_titles; // so any column between the name and the grade may be the team's
    size_t locked_column;    // says "No" where the grade cannot be changed
    size_t comment_column, comment_format_column;

    size_t grade_column;
    size_t maximum_row, maximum_column;
    char maximum[32]; // as that cell, or a part of it, spells it
} GradebookLayout;

// "55", "55.00" or "55,00", whether or not sheet_points() would find it ambiguous.
bool looks_numeric(const char *text);

bool layout_has_key(const GradebookLayout *layout, size_t column);
void layout_add_key(GradebookLayout *layout, size_t column);

// For a gradebook that has a row of titles and nothing else above the students.
void layout_survey_people(const Sheet *sheet, GradebookLayout *layout,
                          const char *const *key_titles);

// The first group of `pattern` in the title of the grade's column, or NULL.
char *layout_find_in_title(const Sheet *sheet, const GradebookLayout *layout, const char *pattern);

// `text` may be NULL or empty, for no maximum.
void layout_take_maximum(GradebookLayout *layout, size_t column, const char *text);
