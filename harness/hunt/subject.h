// A student whose submission is being searched.
#pragma once

#include "hunt/witnesses.h"
#include "roster/roster.h"

typedef struct {
    const Roster *roster;
    const Student *student;
    bool full_marks;
    Witnesses *witnesses;
} Subject;

// Builds and grades the whole class. Returns a Subject for each program that can be run; `notes`
// gets a sentence about each of the others.
GPtrArray *subjects_gather(Search *search, const Roster *roster, GPtrArray *notes);

// The program again, from the store. NULL after an error.
Program *subject_open_program(Search *search, const Subject *subject);
