// The reports on a whole class.
//
// `results` holds one Result for each student, in the order in which they are listed.
// Time and memory are linear in their size.
#pragma once

#include "base/error.h"
#include "report/json.h"
#include "report/report.h"

typedef void ClassWriter(GString *out, const GPtrArray *results);

ClassWriter report_class_json; // results.json
ClassWriter report_class_csv;  // grades.csv

// report.html. It loads long texts from the files of page_files.h. `marking` has the
// `assignment` of assets/data.js, and a list of each student's `standings`.
void report_class_html(GString *out, const GPtrArray *results, const Suite *suite, json_t *marking);

// For a terminal: the spread of scores, each case's pass rate, the commonest mistakes, and who
// needs attention.
void report_class_summary(GString *out, const GPtrArray *results, const ReportOptions *options);

// Reads back a results.json as an array of Result, whose failures have only their first wrong
// line and no dialogue. A file that is not one is a FAULT_CALLER; `path` only names it in the
// message.
GPtrArray *report_class_read(Slice json, const char *path, GError **error);

// A copy of a result that report_class_read() gave.
Result *result_reread(const Result *result);

// Who gained and who lost between two gradings and why, and who is new or gone. It flags each
// adjusted student whose score moved apart from the adjustment.
void report_class_changes(GString *out, const GPtrArray *before, const GPtrArray *after,
                          const ReportOptions *options);
