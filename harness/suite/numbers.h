// The numbers of a suite, each within its range. See reader.h for how mistakes are reported.
#pragma once

#include "suite/reader.h"

int64_t read_integer(Reader *reader, Field field, int64_t min, int64_t max, int64_t fallback);

// Never negative.
Points read_points(Reader *reader, Field field, Points fallback);

// A time with its unit, of at most a week, in seconds. 0 if it is not given.
int64_t read_grace(Reader *reader, Field field);

// The keys of `section`, laid over `limits`.
Limits read_limits(Reader *reader, Field section, Limits limits);

// Sets the tolerance of `rules` from `0.01`, `1e-6`, `1%`, `[0.01, 1%]` or `none`.
void read_tolerance(Reader *reader, Field field, CompareRules *rules);
