// What a class's results add up to: the figures behind the summary, grades.csv and report.html.
// A tally borrows from the results, which must outlive it.
#pragma once

#include "grade/result/ledger.h"

typedef struct {
    const CaseResult *sample; // any student's, for the name, the points and `hidden`
    size_t index;             // in Tally.cases
    size_t ran, passed;       // students; a program that did not build did not run
} CaseTally;

// One case in which a mistake was made.
typedef struct {
    const CaseTally *in;
    size_t students;
    size_t first_line, last_line; // it varies with each program's greeting; 0 without a difference
} MistakePlace;

// Failures that have the same mistake_key().
typedef struct {
    const CaseResult *sample; // the first student's
    GArray *students;         // of guint: indexes into the results, each once, ascending
    GArray *cases; // of guint: for each of those, the first of Tally.cases in which they made it
    GPtrArray *places; // of MistakePlace
} SharedMistake;

typedef struct {
    GArray *scores; // of Points, ascending, of the students who have one
    Points mean, median, max_score;
    Points unmarked_points; // the most that staff have still to award to any one student
    Points extra_points;    // of the cases for extra credit
    size_t full_marks;
    GPtrArray *cases;    // of CaseTally, in the suite's order
    GPtrArray *mistakes; // of SharedMistake, the most widespread first
    GHashTable *by_name; // a case's name to its CaseTally
    Arena *arena;        // owns all of the above
} Tally;

Tally *tally_new(const GPtrArray *results);
void tally_free(Tally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)

Points highest_maximum(const GPtrArray *results);

bool program_ran(Verdict verdict);

// Who was blocked has lost the case too. Only programs that did not build are left out.
bool counts_in_pass_rate(Verdict verdict);

// The share of those who ran the case that passed it: rounded, but to 0 or 100 only if exact.
int case_pass_percent(const CaseTally *counts);

// A student's CaseResult for each of Tally.cases, or NULL where there is none. Free the array only.
const CaseResult **tally_align(const Tally *tally, const Result *result);

// mistake_describe(), with the line number where it is the same for everyone.
char *mistake_headline(const SharedMistake *mistake, char quote);

// A warning if nearly all who ran the case fail it this way, or else NULL.
char *mistake_place_warning(const MistakePlace *place);

// What keeps a student from an ordinary grade: "no score", "build failed", "no submission" or NULL.
const char *student_trouble(const Result *result);

// "Sample Name (1234)", or only the id where there is no other name.
char *student_label(const Result *result);

// Whether a finding asks for review, and is not settled.
bool student_needs_review(const Result *result);

// The `status` of grades.csv, or NULL.
const char *student_status(const Result *result);

// Why a test framework or the check of memory was not believed, borrowed; or NULL.
const char *student_bypass(const Result *result);

// Students whose cases earned nothing, for one reason.
typedef struct {
    char *cause;      // a sentence
    GArray *students; // of guint: indexes into the results
} ZeroGroup;

// A ZeroGroup for each cause, the largest first.
GPtrArray *zeros_by_cause(const GPtrArray *results);
