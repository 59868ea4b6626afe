// Plants mistakes in the reference, one to a program, and sees which of them the suite catches.
#pragma once

#include "author/hunt/subject.h"

typedef struct {
    Submission *reference;
    GArray *mutations; // all that could be made, whether or not they were tried
    size_t tried;      // with those that do not build
    size_t made;       // those that do
    size_t caught;     // those of them that fail a case
} Mutants;

// The changes that the reference allows. That it fails a case itself is the caller's fault.
// NULL after an error.
Mutants *mutants_new(Search *search);
void mutants_free(Mutants *mutants);

// Tries at most `count` of them, chosen by the seed. Adds a Subject for each that passes every
// case.
void mutants_plant(Mutants *mutants, Search *search, size_t count, GPtrArray *subjects);
