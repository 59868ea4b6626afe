// A sheet of marks: a CSV file of student, item, value and comment. The sheets that pegmark writes
// add the student's name, and which submission was marked.
#pragma once

#include "course/roster/lookup.h"
#include "grade/result/marking.h"

#define MARK_SHEET_HEADER "student,item,value,comment,name,submission\n"

enum {
    MARK_COMMENT_MAX_BYTES = 20000,
};

// Strings are safe text. `student` and `item` are spelled as in the class and the suite, if they
// are known there.
typedef struct {
    char *student, *item;
    Points value;
    char *comment, *given_to; // or NULL
    char *confirmed_for;      // another submission to which the same mark was given, or NULL
    char *place;              // "file:line", or NULL
    GError *objection;        // why it cannot count, or NULL
    bool is_known;            // its student and its item exist
} MarkRow;

void mark_row_free(MarkRow *row);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MarkRow, mark_row_free)

// Equal for rows of the same student and item.
char *mark_row_key(const MarkRow *row);
bool mark_rows_agree(const MarkRow *a, const MarkRow *b);

typedef struct {
    const GPtrArray *students; // of Student
    const Lookup *lookup;
    const GPtrArray *items; // of MarkItem
} MarkNames;

// Sets `is_known` and `objection`, which then starts with `place`, and respells the row.
void mark_row_check(MarkRow *row, const MarkNames *names, Place place);

// The checked rows that have a value, at most one for a student and an item.
GPtrArray *mark_sheet_read(const char *path, const MarkNames *names, GError **error);

// `value` is NULL for a row to fill in.
void mark_sheet_append(GString *out, const MarkRow *row, const char *value, const char *name);
