// What an authoring command did and found, and how that is shown. It is for staff: nothing in it
// is redacted. Strings are safe text, and NULL where there is nothing to say.
#pragma once

#include "report/report.h"

typedef struct {
    const char *name;
    bool hidden;
    Points points;
    const char *file;           // the YAML file that holds the case
    const char *input, *output; // the start of a transcript
    const char *call, *returns;
} CaseSummary;

typedef struct {
    const char *kind; // a word for scripts, such as "duplicate"
    const char *case_name;
    const char *place; // "file:line:column", or only a file
    const char *message;
    const Difference *difference;
} Remark;

typedef struct {
    Arena *arena;        // owns the summary, and all that its command works with
    GPtrArray *cases;    // of CaseSummary: those that were added or verified
    GPtrArray *changes;  // of Remark: files that were written
    GPtrArray *findings; // of Remark: what the author should look at
    const char *closing; // a last sentence, or NULL

    // Of the whole suite, as it is now.
    size_t case_count, hidden_count;
    Points max_score, hidden_score;
} Summary;

Summary *summary_new(void);
void summary_free(Summary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Summary, summary_free)

void summary_count(Summary *summary, const Suite *suite);
CaseSummary *summary_add_case(Summary *summary, const Case *test);

// These make their text safe. `test` may be NULL for a finding about the whole suite.
Remark *summary_add_finding(Summary *summary, const char *kind, const Case *test,
                            const char *format, ...) G_GNUC_PRINTF(4, 5);
Remark *summary_add_change(Summary *summary, const char *kind, const Case *test, const char *path);

void summary_text(GString *out, const Summary *summary, const ReportOptions *options);
void summary_json(GString *out, const Summary *summary);
