// The result of grading one submission: the one thing behind every output format.
//
// grade/ fills in verdicts and scores, and explain/ the reasons. Every string is safe text
// (base/text.h) of bounded size, and NULL where there is nothing to say.
#pragma once

#include "grade/result/difference.h"
#include "grade/rules/rules.h"

typedef enum {
    VERDICT_PASS,
    VERDICT_WRONG_OUTPUT,
    VERDICT_WRONG_EXIT,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_OUTPUT_LIMIT,
    VERDICT_MEMORY_LIMIT,
    VERDICT_MEMORY_ERROR, // a leak or an invalid access
    VERDICT_PARTIAL,      // a checker gave a share of the points
    VERDICT_BLOCKED,      // a case that it needs has failed
    VERDICT_BUILD_FAILED,
    VERDICT_NO_SUBMISSION,
    VERDICT_NOT_RUN, // a case that a student kit lacks
    VERDICT_ERROR,   // the harness's fault: there is no score
} Verdict;

const char *verdict_name(Verdict verdict);  // as in JSON: "wrong-output"
const char *verdict_words(Verdict verdict); // as in a sentence: "wrong output"

// The run as it looked on a terminal: a series of pieces, each within one line of output.
typedef struct {
    size_t line; // as in Difference
    bool typed;  // input, not output
    char *text;  // without a newline
} DialoguePiece;

// All that is known about a failed case beyond its verdict.
typedef struct {
    char *description, *hint;
    char *input;
    char *call;    // of a function case
    char *command; // the case's own `run` line
    char *args;    // quoted for a shell
    Cause cause;
    char *diagnosis; // the cause in one sentence
    char *reproduce; // a command
    char *stderr_text;
    GPtrArray *clues;          // of sentences: other things that may be the cause; or NULL
    char *details;             // others' words that explain it, such as what the program printed
    const char *details_title; // what those are, as in "Output"; not owned
    char *staff_note;          // a checker's message that is not for students
    char *interactor_input;    // the input of a dialogue, which is not for students either
    Difference *difference;
    GPtrArray *dialogue; // of DialoguePiece: the lines up to the difference, or up to a crash
} Failure;

void failure_free(Failure *failure);

typedef struct {
    char *name;
    bool hidden;
    bool extra_credit; // its `max_score` is no part of the whole result's
    Verdict verdict;
    Points score, max_score;
    Failure *failure; // NULL for a pass, where nothing ran, and where it was not asked for
} CaseResult;

typedef struct {
    Points points; // negative to take points away
    char *note;
} Adjustment;

typedef enum {
    MARK_MANUAL,     // `value` is the points earned
    MARK_RULE,       // the points taken, in place of what the rule's findings would take
    MARK_LATE,       // the days late, as Points, in place of those that were found
    MARK_PROGRAM,    // `file` is what to run
    MARK_ADJUSTMENT, // a result has these as its `adjustments`
} StaffMarkKind;

// What staff decided. Only a manual item is here before it is given.
typedef struct {
    StaffMarkKind kind;
    char *item;
    Points most; // of a manual item
    bool is_given;
    Points value;
    char *file;
    char *comment;
    char *given_to; // the submission_stamp() of what was marked
} StaffMark;

// A mark that does not count, since its author had not seen the one that does.
typedef struct {
    char *item;
    char *value; // NULL if it was to withdraw the mark
    char *comment;
    char *source; // the sheet and its line
} MarkConflict;

#define LATE_TIME_BYTES (sizeof "2026-09-25 23:59:59 -05:00")

typedef enum {
    LATE_BY_TIME,      // counted from the time of handing in
    LATE_BY_WORKSHEET, // as a gradebook says, which later runs may not be given
} LateSource;

typedef struct {
    int64_t days;
    bool is_assumed; // it is known only that it is late
    LateSource source;
    bool has_policy;
    Points per_day, most;                                  // what the policy takes
    char due[LATE_TIME_BYTES], handed_in[LATE_TIME_BYTES]; // "" unless these made it late
} Lateness;

typedef struct {
    char *suite, *submission;
    char *suite_sha256, *submission_sha256;
    char *compiler;
    char *program;        // the files that were built or run, as in "main.c with board.c"
    GPtrArray *set_aside; // of names: the files that might have been the program, but were not
    // For staff, of names: programs that tie on the public cases and differ on the hidden ones. The
    // one that ran is first. Empty if there is no doubt.
    GPtrArray *program_in_doubt;
    GPtrArray *warnings; // of sentences: the compiler's, where they may explain a failed case
    Cause build_cause;   // of `build_message`, where pegmark can tell it
    char *build_message; // why all verdicts are build-failed or no-submission
    char *error;         // why there is no score; it says nothing of what a hidden case holds
    Fault fault;         // whose that error is
    GPtrArray *notes;    // of strings: files that were left out, and the like
    GPtrArray *cases;    // of CaseResult, in the suite's order
    GPtrArray *findings; // of Finding
    Lateness lateness;

    // Set only by `check`, whose maximum leaves these out.
    Points staff_points;
    char *staff_items; // what they are for

    // Set only when a class is graded.
    char *student, *name;
    bool late;
    GPtrArray *marks;       // of StaffMark
    GPtrArray *adjustments; // of Adjustment
    GPtrArray *conflicts;   // of MarkConflict
} Result;

// These start with their arrays empty. An array frees its elements.
Result *result_new(void);
GPtrArray *dialogue_new(void);

// Adds `bytes` as safe text on one line, with floods counted. A long dialogue takes no more.
void dialogue_add(GPtrArray *dialogue, size_t line, bool typed, Slice bytes);

void result_free(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)
