// The readers of the parts of a suite. See reader.h for how mistakes are reported.
#pragma once

#include "suite/reader.h"

// numbers.c: each is kept within its range.
int64_t read_integer(Reader *reader, Field field, int64_t min, int64_t max, int64_t fallback);
Points read_points(Reader *reader, Field field, Points fallback); // never negative
int64_t read_grace(Reader *reader, Field field);                  // in seconds
Limits read_limits(Reader *reader, Field section, Limits limits);
void read_tolerance(Reader *reader, Field field, CompareRules *rules);

// comparison.c: the keys of `section`, laid over `inherited`.
const CompareRules *read_comparison(Reader *reader, Field section, const CompareRules *inherited);

// templates.c: a bad {{pattern}} in an expected text fails the suite, and no student.
void check_templates(Reader *reader, const Case *test);

// builds.c: the keys at the top of the suite come before any case. A case's own are laid over them,
// and what follows from all the builds together is settled last.
void read_suite_build(Reader *reader, const Node *top, Suite *suite);
const BuildSettings *read_case_build(Reader *reader, Case *test);
void settle_builds(Suite *suite);
char *read_command(Reader *reader, Field field); // a line for the shell

// kinds.c: the keys that make a case other than input and output. settle_kind() drops the defaults
// that do not apply to its kind, and refuses keys that do not go together.
ItemFunction read_needed_case, read_sought_text, read_accepted;
void settle_kind(Reader *reader, Case *test);

// cases.c: the defaults are a nameless case. While the reader is secret, all cases are hidden.
Case *read_case_defaults(Reader *reader, const Node *suite);
GPtrArray *read_cases(Reader *reader, Field list);
ItemFunction read_withheld_case;

// marking.c: the parts of a grade that no case decides, which are `rules`, `manual` and `late`.
void read_marking(Reader *reader, const Node *top, Suite *suite);
