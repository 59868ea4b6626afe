// The keys of a case.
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
