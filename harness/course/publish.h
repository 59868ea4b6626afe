// Writes a graded class into its results folder: all of it, or nothing.
#pragma once

#include "course/class.h"
#include "grade/result/student_view.h"

typedef struct {
    const Class *class;
    const Suite *suite;
    const char *command;         // for the page: how to grade this class again
    const GPtrArray *results;    // of Result
    GBytes *gradebook;           // or NULL
    const FileSet *lms_feedback; // for feedback.zip, or NULL
    Disclosure disclosure;       // of the feedback
} Publication;

bool publish(const Publication *publication, GError **error);

// Where publish() will keep the adjustments that this run replaces, or NULL if it replaces none.
char *publish_name_for_old_adjustments(const Class *class);

// Whether the folder holds a filled gradebook from before the grades last changed.
bool publish_left_old_gradebook(const ResultsFolder *folder);
