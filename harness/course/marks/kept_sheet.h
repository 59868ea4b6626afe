// marks.csv itself says more than a copy does: it held every mark when pegmark wrote it, and its
// rows tell when that was. It may have been open in a spreadsheet ever since.
#pragma once

#include "course/marks/edits.h"

// Tells the `edits` that were typed by hand what their author saw, and adds a withdrawal for each
// mark whose row was deleted.
void kept_sheet_complete(Marks *marks, const MarkSheet *sheet, GArray *edits);
