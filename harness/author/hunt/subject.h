// A program that is being searched: a student's, or the reference with a mistake planted in it.
#pragma once

#include "author/hunt/mutate/mutation.h"
#include "author/hunt/witnesses.h"
#include "course/roster/roster.h"

// Under the suite as it is.
typedef enum {
    STANDING_FULL_MARKS,
    STANDING_LOSES_POINTS,
    STANDING_FAILS_EVERY_CASE,
} Standing;

typedef struct {
    const Roster *roster; // these two for a student
    const Student *student;
    const Submission *reference; // these two for a mutant
    const Mutation *mutation;
    size_t number; // its place among the subjects
    Standing standing;
    Witnesses *witnesses;
} Subject;

// An empty array that owns its Subjects, and a way to fill it.
GPtrArray *subjects_new(void);
void subjects_add(GPtrArray *subjects, Subject subject);

// Builds and grades the whole class. Adds a Subject for each program that can be run; `notes` gets
// a sentence about each of the others.
void subjects_gather(Search *search, const Roster *roster, GPtrArray *subjects, GPtrArray *notes);

// Those of them with this standing, borrowed.
GPtrArray *subjects_with(const GPtrArray *subjects, Standing standing);

// NULL after an error.
Submission *subject_load(Search *search, const Subject *subject);

// The program again, from the store. NULL after an error.
Program *subject_open_program(Search *search, const Subject *subject);

// Whether each of `subjects` would fail a case with this script, whatever the time.
bool subjects_all_fail(Search *search, const GPtrArray *subjects, const Script *script);
