// Reads cases. See reader.h for how mistakes are reported.
#pragma once

#include "suite/reader.h"

// The keys of the suite that its cases inherit, as a nameless case.
Case *read_case_defaults(Reader *reader, const Node *suite);

// Case, each on top of the reader's defaults. While the reader is secret, all are hidden.
GPtrArray *read_cases(Reader *reader, Field list);

// WithheldCase.
GPtrArray *read_withheld_cases(Reader *reader, Field list);
