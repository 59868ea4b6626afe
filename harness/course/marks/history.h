// Every decision that staff made about a class, in a file that is only ever appended to. Each of
// its lines is a JSON object: a decision, a submission that was graded, or the assignment's name.
//
// What counts now follows from replaying the decisions. Its arena owns all that is reached from it.
#pragma once

#include "base/error.h"
#include "base/slice.h"
#include "suite/arena.h"

typedef enum {
    DECISION_COUNTS,
    DECISION_CONFLICTS, // its author had not seen the mark that it would replace
    DECISION_REPEATS,   // it changed nothing, and is kept so that it never will
} DecisionEffect;

// Strings are safe text. All but `students` and `item` may be NULL.
typedef struct {
    const char *const *students; // several for a group
    const char *item;
    const char *part;  // tells a student's adjustments apart
    const char *value; // NULL withdraws the mark
    const char *comment;
    const char *submission; // the stamp of the one that its author saw
    DecisionEffect effect;
    bool settles; // its author saw every conflict before it

    // Where it came from. One from before there were histories has no `file`.
    const char *file;
    size_t line;
    const char *sheet; // a digest of the file's rows, for a row that was typed by hand
    const char *seen;  // the id that any other row bore
    const char *draft; // the report's name for an entry, whose `revision` grows as it is edited
    int revision;
    bool is_listed; // by --adjust, whose next file replaces it

    // Set by history_add().
    const char *id;
    size_t number; // from 1
} Decision;

// What was decided about one item of one student.
typedef struct {
    const char *student, *item, *part;
    GPtrArray *decisions;    // oldest first
    const Decision *current; // the last that counts, or NULL
    const Decision *latest;  // the last that counts or conflicts, or NULL
    GPtrArray *rivals;       // the conflicts that nobody has settled
} MarkRecord;

typedef struct {
    GString *text;                 // what was read, and then what was added
    const char *first_name, *name; // of the assignment; NULL in an empty history
    GPtrArray *decisions, *records;

    // Private.
    Arena *arena;
    GHashTable *by_id;       // to a Decision
    GHashTable *by_key;      // from record_key() to a MarkRecord
    GHashTable *by_student;  // to an array of MarkRecord
    GHashTable *submissions; // from a student to the array of their stamps, oldest first
} History;

// An empty one where there is no such file. One that is damaged is the caller's fault.
History *history_read(Arena *arena, const char *path, GError **error);
History *history_new(Arena *arena);

// A copy that lives as long as the history. NULL for NULL or "".
const char *history_keep(History *history, const char *text);

void history_set_name(History *history, const char *name);

// Greater for a submission that was graded later, and 0 for one that never was.
size_t history_submission_rank(const History *history, const char *student, const char *stamp);
void history_add_submission(History *history, const char *student, const char *stamp);

// Adds a copy.
const Decision *history_add(History *history, const Decision *decision);
const Decision *history_decision(const History *history, const char *id);

// NULL if nothing was ever decided about that. Letter case does not count in `item`.
const MarkRecord *history_record(const History *history, const char *student, const char *item,
                                 const char *part);

// Those of one student, in the order of their first decisions.
const GPtrArray *history_records(const History *history, const char *student);

// The last decision that counted when the history was `length` long. `record` may be NULL.
const Decision *record_current_at(const MarkRecord *record, size_t length);

// The decision that gives a record a value, or NULL. `record` may be NULL.
const Decision *record_mark(const MarkRecord *record);

// Whether they have the same value and comment. NULL is like a withdrawal.
bool decisions_agree(const Decision *a, const Decision *b);

// "18 (Name the constants)", or "no mark". `decision` may be NULL.
char *decision_spell(const Decision *decision);

// "first.csv:3"
char *decision_source(const Decision *decision);
