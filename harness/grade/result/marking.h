// The parts of a result that no case decides: marks and lateness. ledger.h adds them up.
#pragma once

#include "grade/result/result.h"

#define LATE_ITEM "late"
#define PROGRAM_ITEM "program"
#define ADJUSTMENT_ITEM "adjustment"

// As in JSON: "manual".
const char *mark_kind_name(StaffMarkKind kind);

// A short form of the digest of a submission, which no spreadsheet takes for a number.
char *submission_stamp(const Result *result);
char *stamp_of_digest(const char *sha256);

// NULL if there is none. `item` may be NULL for any of that kind.
const StaffMark *result_find_mark(const Result *result, StaffMarkKind kind, const char *item);

// Whether the submission is no longer the one that the mark was given to.
bool mark_is_stale(const Result *result, const StaffMark *mark);
bool result_has_stale_mark(const Result *result);

// Whether a manual item has no points yet.
bool result_is_unmarked(const Result *result);

bool result_has_conflict(const Result *result);
bool result_program_is_in_doubt(const Result *result);

// A mark on its rule settles a finding.
bool finding_is_settled(const Result *result, const Finding *finding);
bool finding_awaits_review(const Result *result, const Finding *finding);

// The points of the cases and of the manual items.
Points suite_full_score(const Suite *suite);

enum {
    MARK_MAX_DAYS = 1000
};

// Something that can be marked. Strings are safe text.
typedef struct {
    char *name;
    StaffMarkKind kind;
    Points most;       // the greatest value of a mark
    Points penalty;    // a rule's own
    char *description; // or NULL
} MarkItem;

// The manual items, the rules, lateness if the suite has a policy, the program and the adjustment.
// Those last two are named in parentheses where the suite has taken their names.
GPtrArray *mark_items(const Suite *suite);

// For `check`: notes what staff award, without counting it.
void result_note_manual_items(Result *result, const Suite *suite);

// A day begun is a day, and it ends when the clock next shows the time of `due`. Work within the
// policy's grace is on time.
Lateness lateness_at(const LatePolicy *policy, GDateTime *due, GDateTime *handed_in);

// Turns `policy`, which may be NULL, into points. The result's maximum must be complete.
void result_set_late_policy(Result *result, const LatePolicy *policy);

// The days that count: those of a mark, else those that were found.
int64_t result_days_late(const Result *result);

// Whether it counts as one day late only because nobody has said how late it is.
bool result_lateness_is_assumed(const Result *result);
