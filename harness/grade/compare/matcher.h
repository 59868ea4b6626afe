// Whether one printed line is right for one expected line: `patterns` and `tolerance`.
#pragma once

#include "grade/compare/lines.h"

typedef struct {
    const CompareRules *rules;
    PatternEffort effort;  // for every pattern of one comparison
    GHashTable *templates; // GBytes to Pattern, or to NULL where `replace` has spoilt a template
} Matcher;

Matcher *matcher_new(const CompareRules *rules);
void matcher_free(Matcher *matcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matcher, matcher_free)

// Judges the current lines of the two readers.
bool matcher_accepts(Matcher *matcher, const LineReader *expected, const LineReader *actual);
