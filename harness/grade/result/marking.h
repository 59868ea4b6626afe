// The parts of a result that no case decides: marks and lateness. ledger.h adds them up.
#pragma once

#include "grade/result/result.h"

#define LATE_ITEM "late"

// "manual", "rule" or "late", as in JSON.
const char *mark_kind_name(StaffMarkKind kind);

// A short form of the digest of a submission, which no spreadsheet takes for a number.
char *submission_stamp(const Result *result);

// NULL if there is none. `item` may be NULL for any of that kind.
const StaffMark *result_find_mark(const Result *result, StaffMarkKind kind, const char *item);

// Whether the submission is no longer the one that the mark was given to.
bool mark_is_stale(const Result *result, const StaffMark *mark);
bool result_has_stale_mark(const Result *result);

// Whether a manual item has no points yet.
bool result_is_unmarked(const Result *result);

// A mark on its rule settles a finding. So does any adjustment, if it is one for review.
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

// The manual items, the rules, and lateness if the suite has a policy.
GPtrArray *mark_items(const Suite *suite);

// For `check`: notes what staff award, without counting it.
void result_note_manual_items(Result *result, const Suite *suite);

// A day begun is a day. 0 if it is on time.
int64_t days_late(GDateTime *due, GDateTime *handed_in);

// Turns `policy`, which may be NULL, into points. The result's maximum must be complete.
void result_set_late_policy(Result *result, const LatePolicy *policy);

// The days that count: those of a mark, else those that were found.
int64_t result_days_late(const Result *result);

// Whether it counts as one day late only because nobody has said how late it is.
bool result_lateness_is_assumed(const Result *result);
