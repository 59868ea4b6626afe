// Searches for inputs on which submissions differ from the reference. It changes no grade.
//
// survey.h sorts the steps that may be typed. Then, in rounds of growing effort, probes.h writes
// scripts and examine.h runs each submission on them, shrinking what fails. Last, deviations.h
// groups the students.
#pragma once

#include "result/result.h"
#include "roster/roster.h"
#include "run/runner.h"

typedef struct {
    guint32 seed;
    size_t effort;   // the work grows in step with it
    int64_t time_ms; // for the search itself, without building before it and grouping after it
} HuntOptions;

typedef struct {
    const Student *student; // borrowed from the roster
    bool full_marks;        // under the suite as it is
} FailingStudent;

// Strings are safe text.
typedef struct {
    GBytes *input;
    GArray *students; // of FailingStudent: they all fail on `input` in the same way
    Verdict verdict;
    char *diagnosis;
    Difference *difference;  // NULL unless a comparison failed
    char *expected, *actual; // its two lines; without one, the start of the two outputs
} Deviation;

typedef struct {
    GPtrArray *deviations; // of Deviation, the most widespread first
    GPtrArray *notes;      // of strings: who was left out, and why
    size_t searched;       // how many submissions
    bool cut_short;        // by the time limit, so another run may find other things
    HuntOptions options;
    const char *checker; // the one that judged, or NULL; borrowed from the suite
} Hunt;

Hunt *hunt_run(const Suite *suite, Runner *runner, const Roster *roster, HuntOptions options,
               GError **error);
void hunt_free(Hunt *hunt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hunt, hunt_free)
