// Why students got nothing.
#pragma once

#include "grade/result/ledger.h"

// Students whose cases earned nothing, for one reason.
typedef struct {
    char *cause;      // a sentence
    GArray *students; // of guint: indexes into the results
} ZeroGroup;

// A ZeroGroup for each cause, the largest first.
GPtrArray *zeros_by_cause(const GPtrArray *results);
