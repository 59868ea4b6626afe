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

// It is counted: g_rc_box_acquire() shares it.
typedef struct {
    const Shape *form;
    Picks *picks;
    char *text; // all the fields in a row
    char *fields[FIELD_COUNT];
    GStrv args; // or NULL
    GBytes *typed;
    const char *question; // the kind of value in it that no case has, or NULL
    char *purpose;        // what a case with it would be for, if it is worth one
} Input;

// It copies the picks. NULL if they break a rule of the form, such as `distinct`.
Input *input_new(const Shape *form, const Picks *picks);
void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)
GPtrArray *inputs_new(void);

// The input of one of `forms` that has these fields, or NULL.
Input *input_recognize(const GPtrArray *forms, const char *const fields[FIELD_COUNT]);

// What became of one shape.
typedef struct {
    const Shape *shape;
    int parent;            // the index of the part around it, or -1
    guint end;             // the index after the last part within it
    guint first, stop;     // its picks
    guint source;          // the pick that gives `value`
    int64_t value;         // the number, the index of the choice, or the length
    size_t offset, length; // in the input's text
} Part;

// The Parts, each before those within it.
GArray *input_parts(const Input *input);
#define PART(parts, index) (&g_array_index(parts, Part, index))

// A number as it is typed: with `one` at 100, 250 is 2.5.
char *input_number(int64_t value, int64_t one);
