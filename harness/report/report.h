// One submission's result in each output format.
//
// Writers show all that a result holds. What keeps hidden cases hidden is result_redact().
#pragma once

#include "result/result.h"

// Makes `result` fit for its student: a hidden case keeps only its name, verdict and points, and
// no case keeps a note for staff.
void result_redact(Result *result);

// Only the second half of that, for a student who may see the hidden cases.
void result_drop_staff_notes(Result *result);

typedef struct {
    bool colour;
    size_t columns;                // where text wraps: a terminal's width, or 0 for nowhere
    const char *hidden_visibility; // how Gradescope shows hidden cases; NULL for "visible"
} ReportOptions;

// Appends a whole document, which ends in a newline.
typedef void ReportWriter(GString *out, const Result *result, const ReportOptions *options);

ReportWriter report_text, report_json, report_gradescope, report_junit, report_tap;

typedef struct {
    const char *name;
    ReportWriter *write;
} ReportFormat;

#define REPORT_FORMAT_NAMES "text|json|gradescope|junit|tap"

// NULL if there is none of that name.
const ReportFormat *report_format_named(const char *name);
