// Starts the history of a results folder that has none, as those of 1.0.0 and 1.1.0.
#pragma once

#include "course/marks/mark_sheet.h"
#include "course/marks/marks.h"

// Every score stays as it is, and so does what was settled. `kept` is the folder's marks.csv, or
// NULL. It is still to be merged afterwards.
bool migrate_marks(Marks *marks, const ResultsFolder *folder, const MarkSheet *kept,
                   GError **error);
