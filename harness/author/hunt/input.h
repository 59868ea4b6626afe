// One input: a form, and what was picked wherever the form leaves a choice.
#pragma once

#include "suite/shape.h"

// In the order of the text: each number, the index of each choice, and each list's length before
// its items. A number or a length that is the `same` as an earlier one has no pick.
typedef GArray Picks; // of int64_t
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picks, g_array_unref)
#define PICK(picks, index) g_array_index(picks, int64_t, index)

Picks *picks_new(void);
void picks_add(Picks *picks, int64_t pick);

// A way to go beyond what the cases have shown. The assignment may allow it, or not.
typedef enum {
    STRETCH_NONE,
    STRETCH_NEGATIVE,
    STRETCH_ZERO,
    STRETCH_ONE,
    STRETCH_EMPTY,
    STRETCH_UNSORTED,
    STRETCH_TIE,
    STRETCH_CAPITAL, // picked by counting on past the end of the alphabet
    STRETCH_CALL,
    STRETCH_COUNT,
} Stretch;
extern const char *const STRETCH_WORDS[STRETCH_COUNT];

// It is counted: g_rc_box_acquire() shares it.
typedef struct {
    const Shape *form;
    Picks *picks;
    GStrv fields; // by FormField
    char *text;   // all of them in a row
    GStrv args;   // or NULL
    GBytes *typed;
    Stretch stretch;
    char *purpose; // what a case with it would be for, if it is worth one
} Input;

// It copies the picks. NULL if they go beyond the form by more than one Stretch.
Input *input_new(const Shape *form, const Picks *picks);
void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)
GPtrArray *inputs_new(void);

// The input of this form that has these fields, or NULL.
Input *input_recognize(const Shape *form, const char *const fields[FIELD_COUNT]);

// What became of one shape.
typedef struct {
    const Shape *shape;
    const Shape *list;     // the innermost around it, or NULL
    guint end;             // the index after the last part within it
    guint first, stop;     // its picks
    guint source;          // the pick that gives `value`
    int64_t value;         // the number, the index of the choice, or the length
    size_t offset, length; // in the input's text
} Part;

// The Parts, each before those within it.
GArray *input_parts(const Input *input);
#define PART(parts, index) (&g_array_index(parts, Part, index))

// Whether it is a number that stands for itself, and not for a length or an earlier one.
bool part_is_value(const Part *part);
