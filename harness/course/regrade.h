// A regrade request: some students are graded again, perhaps on other files, and the rest stand.
#pragma once

#include "course/class.h"
#include "course/grading.h"

// "submissions/STEM.zip": where the results folder keeps the files that replace a student's.
char *regrade_replacement_name(const char *student);

// Gives the roster's students the replacements that the folder holds, with a note for each. Those
// of `earlier` who have one join the roster, even if the download lacks them; it may be NULL.
void regrade_find_replacements(Roster *roster, const ResultsFolder *folder, const Earlier *earlier);

// Marks all but the students of --student as kept, and reads --submission. Those who have neither
// been chosen nor graded before leave the roster, with a note.
bool regrade_choose(Class *class, GError **error);

// As grading_run() on the whole roster, but nothing is run for a kept student, whose cases and
// findings stay as they were.
GPtrArray *regrade_run(const Grading *grading, const Class *class, GError **error);
