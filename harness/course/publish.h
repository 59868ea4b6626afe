// Writes a graded class into its results folder: all of it, or nothing.
#pragma once

#include "course/class.h"
#include "grade/result/student_view.h"

typedef struct {
    const Class *class;
    const char *command;         // for the page: how to grade this class again
    const GPtrArray *results;    // of Result
    GBytes *gradebook;           // or NULL
    const FileSet *lms_feedback; // for feedback.zip, or NULL
    Disclosure disclosure;       // of the feedback

    // What came of it. Paths are within the folder.
    bool left_sheet; // marks.csv was saved during the run, and so stays for the next to merge
    char shares[64]; // the folder of the sheets that were dealt out, or ""
} Publication;

bool publish(Publication *publication, GError **error);

// Whether the folder holds a filled gradebook from before the grades last changed.
bool publish_left_old_gradebook(const ResultsFolder *folder);
