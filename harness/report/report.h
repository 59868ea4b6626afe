// report/ answers how a result is shown, with one writer for each format. class/ shows the results
// of a whole class, and assets/ has the scripts of its page.
//
// One submission's result in each output format.
#pragma once

#include "grade/result/student_view.h"

typedef struct {
    bool colour;
    size_t columns;                // where text wraps: a terminal's width, or 0 for nowhere
    const char *hidden_visibility; // how Gradescope shows hidden cases; NULL for "visible"
} ReportOptions;

// Appends a whole document, which ends in a newline.
typedef void ReportWriter(GString *out, const StudentView *view, const ReportOptions *options);

ReportWriter report_text, report_json, report_gradescope, report_junit, report_tap;

// The only test of a submission that has no score.
#define GRADESCOPE_NOT_GRADED "NOT GRADED: this 0 is not your score"

#define REPORT_FORMAT_NAMES "text|json|gradescope|junit|tap"

// NULL if there is none of that name.
ReportWriter *report_writer_named(const char *name);
