// What staff have decided about a class, merged from every sheet that it was ever given.
//
// Each source is laid over the one before: the marks in results.json, then marks.csv, which people
// may edit, then the sheets of this run. Whatever is displaced is listed, and kept.
#pragma once

#include "course/results/earlier.h"

typedef struct Marks Marks;

// Reads and checks everything. `kept` is the path of marks.csv, or NULL if there is none. `sheets`
// may be NULL. `students` is of Student.
Marks *marks_open(const Suite *suite, const GPtrArray *students, const Earlier *earlier,
                  const char *kept, char *const *sheets, GError **error);
void marks_free(Marks *marks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Marks, marks_free)

// Gives each result its manual items and its marks. `remarks` gets a line for each mark that was
// displaced, that does not count, or whose submission has changed.
void marks_apply(Marks *marks, const GPtrArray *results, GPtrArray *remarks);

// marks.csv: the marks, and an empty row for each thing that needs a person. NULL if the suite has
// nothing to mark, and never had.
GString *marks_sheet(const Marks *marks, const GPtrArray *results);

// The rows of the marks that this run displaced, without a header.
const GString *marks_displaced(const Marks *marks);
