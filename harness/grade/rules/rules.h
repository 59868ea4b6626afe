// Rules on code: from a program's sources, and the declarations that it was built with, to
// findings.
#pragma once

#include "suite/suite.h"

// Strings are safe text.
typedef struct {
    char *rule;
    char *file; // NULL if the rule could not be checked at all
    size_t line;
    char *name;     // the variable, keyword, function or module; or NULL with `file`
    Points penalty; // only a rule's first penalized finding carries it
    bool review;    // it costs nothing by itself, and staff should look at it
    char *message;  // for the student: what was found, and the rule's own message
    char *code;     // the text of the line, or NULL
} Finding;

void finding_free(Finding *finding);

// A command that runners carry out themselves. It prints the DECLARATIONS_VARIANT of what its
// `program`, one executable, declares in its `files`.
#define RULES_READER "pegmark-declarations"

// What the rules are applied to. All is borrowed.
typedef struct {
    const FileSet *sources;  // the student's files that may be part of a program
    const FileSet *certain;  // those that are; NULL for all
    GPtrArray *declarations; // what RULES_READER printed for each program; NULL where it has none
} RuleEvidence;

// Whether any of them needs `declarations`.
bool rules_need_declarations(const GPtrArray *rules);

// The findings (Finding) of `rules` (Rule), by rule. A rule that cannot be checked, as on a bare
// executable, is flagged for review.
GPtrArray *rules_apply(const GPtrArray *rules, const RuleEvidence *evidence);
