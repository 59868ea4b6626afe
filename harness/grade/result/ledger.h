// The one place where points are added up. A score is the sum of its ledger's lines.
#pragma once

#include "grade/result/marking.h"

// In the order of the lines. A score that has fallen below 0 is lifted before the adjustments, so
// that none is swallowed by a penalty, and again after them.
typedef enum {
    LEDGER_CASES,
    LEDGER_MANUAL,
    LEDGER_PENALTY,
    LEDGER_LATE,
    LEDGER_LIFT_TO_ZERO,
    LEDGER_ADJUSTMENT,
} LedgerKind;

// Strings are borrowed from the result, and may be NULL.
typedef struct {
    LedgerKind kind;
    Points points; // negative for what is taken
    const char *name, *note;
    const StaffMark *mark; // the one behind the line, if any
} LedgerLine;

typedef struct {
    LedgerLine *lines;
    size_t count;
    Points score;     // it means nothing if the result has an `error`
    Points max_score; // without extra credit, and the cases that were not run
    bool is_perfect;  // there is a score, every case within that passed, and no points were taken
} Ledger;

Ledger ledger_of(const Result *result);
void ledger_clear(Ledger *ledger);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ledger, ledger_clear)

// "cases", "manual", "penalty", "late", "floor" or "adjustment", as in JSON.
const char *ledger_kind_name(LedgerKind kind);

// Whether a rule or lateness takes points in this line.
bool ledger_line_is_deduction(const LedgerLine *line);

// What a line is for, in words for the student: "style, out of 20", "2 days late".
char *ledger_line_title(const Result *result, const LedgerLine *line);

// For callers that need one figure of a result's ledger.
Points result_score(const Result *result);
Points result_max_score(const Result *result);
Points result_total(const Result *result, LedgerKind kind);
bool result_is_perfect(const Result *result);
