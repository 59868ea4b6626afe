// The history as staff see it: in marks.csv, in their shares of that, and in the report. `results`
// have their marks, and are in the order of the roster's students.
#pragma once

#include "course/marks/marks.h"
#include "report/json.h"

// marks.csv: each mark, and an empty row for each thing that needs a person.
GString *view_sheet(const Marks *marks, const GPtrArray *results);

// Whether the suite has something to mark, or anything was ever decided or needs to be.
bool view_is_wanted(const Marks *marks, const GPtrArray *results);

// The same rows as `count` sheets (of GString). Each student is in one of them, and those who need
// a person are spread evenly.
GPtrArray *view_shares(const Marks *marks, const GPtrArray *results, size_t count);

// What the report needs to write such rows itself, as report_class_html() takes it.
json_t *view_for_page(const Marks *marks, const GPtrArray *results);
