// Points that staff add or take: a CSV file of student, points and note.
#pragma once

#include "course/roster/roster.h"
#include "grade/result/result.h"

typedef struct Adjustments Adjustments;

// A row that names nobody in `students` (of Student) is an error, unless `strangers` is given: it
// then gets a sentence for each.
Adjustments *adjustments_read(const char *path, const GPtrArray *students, GPtrArray *strangers,
                              GError **error);
void adjustments_free(Adjustments *adjustments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Adjustments, adjustments_free)

// `results` has a Result for each of those students, in their order.
void adjustments_apply(const Adjustments *adjustments, const GPtrArray *results);

// The file as it was read.
Slice adjustments_file(const Adjustments *adjustments);

// Adds a line for each adjustment that only the `earlier` results (by student) have, and for each
// review that an adjustment has settled since.
void adjustments_compare(GHashTable *earlier, const GPtrArray *results, GPtrArray *remarks);
