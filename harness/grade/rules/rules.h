// Source rules: from the declarations of a built program to findings.
#pragma once

#include "suite/suite.h"

// Strings are safe text.
typedef struct {
    char *rule;
    char *file; // NULL if the rule could not be checked at all
    size_t line;
    char *name;     // the variable, or NULL with `file`
    Points penalty; // only a rule's first penalized finding carries it
    bool review;    // it costs nothing by itself, and staff should look at it
    char *message;  // for the student: what was found, and the rule's own message
} Finding;

void finding_free(Finding *finding);

// A command that runners carry out themselves. It prints the DECLARATIONS_VARIANT of what its
// `program`, one executable, declares in its `files`.
#define RULES_READER "pegmark-declarations"

// The findings (Finding) of `rules` (Rule), by rule, file and line. `printed` is what
// RULES_READER printed, or NULL where there are none to read, as for a bare executable: each rule
// is then flagged for review.
GPtrArray *rules_apply(const GPtrArray *rules, GBytes *printed);
