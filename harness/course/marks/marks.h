// What staff have decided about a class.
//
// history.h keeps every decision, and marks.csv is only a view of it (view.h). Each row that
// pegmark writes names the decision that its reader will see. When a sheet comes back, edits.h
// picks the rows that differ from that, and merge.h weighs each against what was decided meanwhile.
#pragma once

#include "course/marks/history.h"
#include "course/results/earlier.h"
#include "course/roster/lookup.h"
#include "grade/result/marking.h"

typedef struct {
    History *history;
    const Roster *roster;
    const Earlier *earlier;
    Lookup *lookup;
    GPtrArray *items;   // of MarkItem
    GPtrArray *remarks; // sentences for staff
} Marks;

// The history's arena owns it.
Marks *marks_new(History *history, const Suite *suite, const Roster *roster,
                 const Earlier *earlier);

// The item of that very name, else one that differs from it only in letter case, else NULL.
const MarkItem *marks_item(const Marks *marks, const char *name);
const MarkItem *marks_item_of_kind(const Marks *marks, StaffMarkKind kind);

// NULL where the suite no longer has the item, or the class the student.
const MarkItem *marks_item_of(const Marks *marks, const MarkRecord *record);
const Student *marks_student(const Marks *marks, const char *id);

// The ids of those who share this mark of `student`, theirs included: the members of their group
// who have the same decisions behind them. Free the array only.
const char **marks_sharers(const Marks *marks, const Student *student, const MarkItem *item);

// Refuses a value, in a row or in the history, that `item` cannot have.
bool marks_check_value(const MarkItem *item, const char *value, const char *source, GError **error);

// Refuses marks that a change to the suite has put out of range.
bool marks_check_ranges(const Marks *marks, GError **error);

// The file that staff named as the student's program, or NULL.
const char *marks_program(const Marks *marks, const Student *student);

// Gives each result its manual items, marks, adjustments and conflicts, and notes its submission in
// the history. It remarks on each mark that needs a person or cannot count.
void marks_apply(Marks *marks, const GPtrArray *results);
