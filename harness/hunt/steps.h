// What a hunt may type, and how a series of steps becomes a case.
#pragma once

#include "suite/suite.h"

// A series of steps: an array of guint32, each an index into Steps.texts.
typedef GArray Script;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, g_array_unref)

Script *script_new(void);
guint32 script_at(const Script *script, size_t index);
void script_add(Script *script, guint32 step);
void script_add_all(Script *script, const Script *more);
Script *script_copy(const Script *script);

// A copy without the `count` steps from `start` on, as far as there are any.
Script *script_without(const Script *script, size_t start, size_t count);

// For sending. The variant is a floating "au".
GVariant *script_to_variant(const Script *script);
Script *script_from_variant(GVariant *variant);

typedef struct {
    GPtrArray *texts; // no two alike, and at least one
    guint32
        *first_spellings; // for each step, the first that differs only in letter case and blanks
    char *end;            // typed after the last step, or NULL
    char separator;
    size_t max_length; // of a script
    Case model;        // the settings that scripts are run and judged under; borrows from the suite
} Steps;

// From `explore`, or else from the inputs of the cases. Having none is the caller's fault.
Steps *steps_new(const Suite *suite, GError **error);
void steps_free(Steps *steps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Steps, steps_free)

GBytes *steps_input(const Steps *steps, const Script *script);
