// The first difference of an output in one sentence. Each is true of what it names, and none
// guesses at the program's code.
#pragma once

#include "grade/explain/difference/changes.h"
#include "grade/result/cause.h"

typedef struct {
    const CompareRules *rules;
    const char *source; // safe text
    Slice expected, actual;
    const Diff *diff;
    bool never_started;  // no printed line matched `skip_until`, though an expected one did
    LineChanges changes; // at least one
} DiffEvidence;

// `finding` is as in Difference.
char *difference_diagnose(const DiffEvidence *evidence, CauseKind *finding);
