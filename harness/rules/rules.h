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

// What `executable` declares in the files of `submitted`, whatever the rules may be. The value is
// an opaque, non-floating variant, so that it can be stored. It also covers a program without
// debugging information, of which nothing is known.
GVariant *rules_read_declarations(GBytes *executable, const FileSet *submitted);

// The findings (Finding) of `rules` (Rule), by rule, file and line. `declarations` is NULL where
// there are none to read, as for a bare executable: each rule is then flagged for review.
GPtrArray *rules_apply(const GPtrArray *rules, GVariant *declarations);
