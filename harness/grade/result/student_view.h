// What may be shown of a result. The writers of a student's report take nothing else, so no caller
// can forget to keep a hidden case hidden.
#pragma once

#include "grade/result/ledger.h"

typedef enum {
    SHOW_PUBLIC,     // of a hidden case, only its name, verdict and points
    SHOW_HIDDEN,     // for a student who may see the hidden cases
    SHOW_EVERYTHING, // for staff: also what a checker said to them alone
} Disclosure;

typedef struct StudentView StudentView;

// The view borrows from `result`, and leaves it as it is.
StudentView *student_view_new(const Result *result, Disclosure disclosure);
void student_view_free(StudentView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StudentView, student_view_free)

const Result *student_view_content(const StudentView *view);
