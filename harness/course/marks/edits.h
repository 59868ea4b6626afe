// What a person changed in a sheet: the rows that are not as pegmark wrote them, checked against
// the class and the suite.
#pragma once

#include "course/marks/mark_sheet.h"
#include "course/marks/marks.h"

typedef struct {
    const Student *student; // these two may be NULL where a row was deleted
    const MarkItem *item;
    const char *id;        // the student's
    Decision decision;     // without its `students` and its effect; the history owns the strings
    bool asks_again;       // see SeenCell
    bool names_submission; // the row does, so the decision's is no assumption
} MarkEdit;

// An array of MarkEdit, with at most one for each mark, and none that depends on the order of the
// rows. A row that cannot count is refused with its line.
GArray *edits_in(Marks *marks, const MarkSheet *sheet, GError **error);

// The mark that pegmark wrote into the row, or NULL if it left the row empty.
const Decision *written_mark(const Marks *marks, const MarkRow *row);

// A name for an adjustment that follows from its content. `counts` numbers those that are alike.
const char *adjustment_part(History *history, GHashTable *counts, const char *student,
                            const Decision *decision);
