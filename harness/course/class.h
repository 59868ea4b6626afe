// course/ answers what a class earns. roster/ finds the students in a download, lms/ knows each
// learning management system, and gradebook/ fills in its CSV. marks/ keeps what people decided,
// and results/ guards the folder that holds the grades.
//
// One run of `pegmark grade`: all that it reads, checked before anyone is graded.
#pragma once

#include "course/gradebook/gradebook.h"
#include "course/marks/mark_sheet.h"
#include "course/marks/marks.h"
#include "course/results/earlier.h"

typedef struct {
    const char *path; // the class's folder or archive
    const char *out;
    const char *adjust;         // or NULL
    GradebookOptions gradebook; // its `path` may be NULL
    GStrv marks;                // sheets to merge, or NULL
    GStrv students;             // the only ones to grade again, or NULL
    const char *submission;     // what replaces the submission of the one of those, or NULL
    const char *sources;        // a folder for everyone's sources, or NULL
    size_t shares;              // how many sheets to deal marks.csv out into, or 0
    gboolean replace, renamed;
} ClassOptions;

typedef struct {
    Arena *arena; // owns the class and its parts
    const Suite *suite;
    const ClassOptions *options;
    Roster *roster;
    ResultsFolder *folder;
    Earlier *earlier;       // NULL for a shard
    Marks *marks;           // NULL for a shard
    MarkSheet *kept_sheet;  // marks.csv as it was read, or NULL
    GBytes *replacement;    // --submission as a zip, or NULL
    char *replacement_name; // where that goes in the folder
    Gradebook *gradebook;   // or NULL
} Class;

Class *class_open(const Suite *suite, const ClassOptions *options, ClassPurpose purpose,
                  GError **error);
void class_close(Class *class);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Class, class_close)

// Only who is in the class at `path`. The suite's files are no students, nor is the results folder
// `out`, which may be NULL.
Roster *class_open_roster(const Suite *suite, const char *path, const char *out, GError **error);
