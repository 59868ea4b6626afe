// A student whose submission is being searched.
#pragma once

#include "hunt/dossier.h"
#include "roster/roster.h"

typedef struct {
    const Roster *roster;
    const Student *student;
    bool full_marks;
    Dossier *dossier;
} Suspect;

// Builds and grades the whole class. Returns a Suspect for each program that can be run; `notes`
// gets a sentence about each of the others.
GPtrArray *suspects_gather(Search *search, const Roster *roster, GPtrArray *notes);

// The program again, from the store. NULL after an error.
Program *suspect_open_program(Search *search, const Suspect *suspect);
