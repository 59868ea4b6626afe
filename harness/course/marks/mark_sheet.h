// The sheets in which staff write marks: CSV files of student, item, value and comment. Those that
// pegmark or its report writes add the student's name, the submission, and a last column `seen`.
// Nothing here knows the class or the suite.
#pragma once

#include "base/points.h"
#include "suite/arena.h"
#include "suite/place.h"

#define SEEN_NOTHING "none"

enum {
    MARK_COMMENT_MAX_BYTES = 20000,
    SEEN_STUDENT_DIGITS = 8,
};

// A row's last cell, as in s1f0c22d7-9b2e11aa04c3-again-v30.
typedef struct {
    char student[SEEN_STUDENT_DIGITS + 1]; // a digest of the id; "" in a row that was typed by hand
    char decision[16];                     // the id of the latest one, or SEEN_NOTHING
    bool asks_again;                       // the row was written empty, below the mark's own
    size_t history_length;                 // in a sheet that held every mark, and else 0
    char draft[16];                        // see Decision; "" unless the report wrote the row
    int revision;
} SeenCell;

// `decision` is an id, or NULL.
SeenCell seen_new(const char *student, const char *decision);
char *seen_format(const SeenCell *seen);

// Strings are safe text, and NULL for an empty cell.
typedef struct {
    char *student, *item, *comment, *name, *submission;
    char *value;          // a number as points_format() spells it, or else as it was typed
    GError *not_a_number; // why `value` is none
    SeenCell seen;
    bool lacks_comment; // the sheet has no such column
    size_t line;
    size_t name_column; // from 1, if a comment that lacks its quotes would end up there; else 0
} MarkRow;

typedef struct {
    char *path; // as safe text
    GBytes *bytes;
    GPtrArray *rows;     // of MarkRow
    bool is_adjustments; // it is the file of --adjust, whose rows have no item
} MarkSheet;

MarkSheet *mark_sheet_read(Arena *arena, const char *path, GError **error);

// A file with the columns student, points and note.
MarkSheet *adjust_sheet_read(Arena *arena, const char *path, GError **error);

// The same for the same rows, however they were sorted and saved.
char *mark_sheet_digest(const MarkSheet *sheet);

// Borrowed texts for a row to write. Those from `value` to `conflict` may be NULL.
typedef struct {
    const char *student, *item, *value, *comment, *name, *submission, *conflict;
    SeenCell seen;
} WrittenRow;

// `conflict` has a column only where some row needs it.
void mark_sheet_start(GString *out, bool has_conflicts);
void mark_sheet_append(GString *out, const WrittenRow *row, bool has_conflicts);
