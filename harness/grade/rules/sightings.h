// Where a student's sources hold what a rule forbids.
#pragma once

#include "grade/rules/names.h"
#include "suite/suite.h"

typedef struct {
    const char *place; // within the source's text
    char *name;        // the keyword, function or module
    const char *does;  // what is said of that name, as "is a loop"
    bool is_certain;
} Sighting;

// Of Sighting, in the order of the source. Of the rule, only `within` is not heeded.
GArray *sightings_find(const Names *names, const Source *source, const Rule *rule);
