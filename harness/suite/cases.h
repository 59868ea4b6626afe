// Reads cases. See reader.h for how mistakes are reported.
#pragma once

#include "suite/reader.h"

typedef enum {
    INHERIT_NEVER,
    INHERIT_WHOLE,  // it may also stand at the top of the suite, as a default
    INHERIT_BY_KEY, // the same, and a case overrides only the keys within it that it has
} Inheritance;

// The loader, the exports and `verify` all work from this table.
typedef struct {
    const char *name; // NULL ends the table
    void (*read)(Reader *reader, Field value, Case *test);
    Inheritance inherited;
    bool is_text;         // it gives the input or an expected text
    bool is_check;        // it otherwise decides whether a run passes
    const char *excludes; // a key that cannot stand beside it, or NULL
} CaseKey;

extern const CaseKey CASE_KEYS[];

// The value of `key` for `test`, with what it inherits; or NULL.
const Node *case_setting(Arena *arena, const Suite *suite, const Case *test, const CaseKey *key);

// The keys of the suite that its cases inherit, as a nameless case.
Case *read_case_defaults(Reader *reader, const Node *suite);

// Case, each on top of the reader's defaults. While the reader is secret, all are hidden.
GPtrArray *read_cases(Reader *reader, Field list);

// Case, with only a name and a worth.
GPtrArray *read_withheld_cases(Reader *reader, Field list);
