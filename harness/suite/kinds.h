// The keys that make a case other than input and output. See reader.h for how mistakes are
// reported.
#pragma once

#include "suite/reader.h"

// Cases that have been read already; NULL for none.
GPtrArray *read_needs(Reader *reader, Field list);

// NULL for none.
GStrv read_sought_texts(Reader *reader, Field list);

// Drops the defaults that do not apply to the case's kind, and refuses keys that do not go
// together.
void settle_kind(Reader *reader, Case *test);

// Of Accepted, for `expect_any`; NULL if the list is empty.
GPtrArray *read_accepted(Reader *reader, Field list);
