// Adds what a sheet says to the history, in a way that no order and no repeat can undo a decision.
//
//   The row             The mark since then              Result
//   is as it was        anything                         nothing changes
//   was edited          unchanged, or already the same   the row counts
//   was edited          changed to something else        a conflict, and the mark stays
//   was typed by hand                                    it counts, once
#pragma once

#include "course/marks/mark_sheet.h"
#include "course/marks/marks.h"

typedef enum {
    SHEET_GIVEN,
    SHEET_KEPT, // marks.csv itself, where deleting a row withdraws its mark
} SheetOrigin;

bool merge_marks(Marks *marks, const MarkSheet *sheet, SheetOrigin origin, GError **error);

// The rows of --adjust take the place of those of the last such file.
bool merge_adjustments(Marks *marks, const MarkSheet *sheet, GError **error);

// Hands marks on to those who are new to the results: from the rest of their group, or from the id
// under which their files were read before.
void merge_newcomers(Marks *marks);

// migration.c starts the history of a results folder that has none, as those of 1.0.0 and 1.1.0.
// Every score stays as it is, and so does what was settled. `kept` is the folder's marks.csv, or
// NULL. It is still to be merged afterwards.
bool migrate_marks(Marks *marks, const ResultsFolder *folder, const MarkSheet *kept,
                   GError **error);
