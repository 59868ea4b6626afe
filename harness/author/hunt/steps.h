// What a hunt may type, and how a series of steps becomes a case.
#pragma once

#include "author/hunt/model.h"

// A series of steps: an array of guint32, each an index into Steps.texts.
typedef GArray Script;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, g_array_unref)

Script *script_new(void);
guint32 script_at(const Script *script, size_t index);
bool script_has(const Script *script, guint32 step);
void script_add(Script *script, guint32 step);
void script_add_all(Script *script, const Script *more);
Script *script_copy(const Script *script);

// A copy without the `count` steps from `start` on, as far as there are any.
Script *script_without(const Script *script, size_t start, size_t count);

// An empty array that owns its Scripts.
GPtrArray *scripts_new(void);

// For sending. The variant is a floating "au".
GVariant *script_to_variant(const Script *script);
Script *script_from_variant(GVariant *variant);

typedef struct {
    GPtrArray *texts;    // no two alike, and at least one
    GHashTable *numbers; // from each of those to its index
    // For each step, the first that differs only in letter case and blanks.
    guint32 *first_spellings;
    char *end; // typed after the last step, or NULL
    char separator;
    size_t max_length; // of a script
} Steps;

// From `explore`, or else from the inputs of the model's cases. Having none is the caller's fault.
Steps *steps_new(const Suite *suite, const Model *model, GError **error);
void steps_free(Steps *steps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Steps, steps_free)

// A word of a case's input that is no step.
#define STEP_UNKNOWN G_MAXUINT32

// An input, and where its steps lie.
typedef struct {
    GBytes *input;
    Script *script;
    GArray *starts; // of guint32: the offset of each step, and then that of the end
} Typing;

Typing steps_type(const Steps *steps, const Script *script);
Typing steps_recognize(const Steps *steps, GBytes *input);
void typing_clear(Typing *typing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Typing, typing_clear)

// The input alone.
GBytes *steps_input(const Steps *steps, const Script *script);
