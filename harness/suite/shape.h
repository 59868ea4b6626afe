// The shape of the inputs that `hunt` may make, in the notation of `explore.inputs`:
//
//   {1..20}  {-9.9..9.9}   a number           {1..8 of ITEM}     a list, parted by blanks
//   {+|-}                  one of these       {1..8 from a-z0-9} text over an alphabet
//   {1..20 digits}         a number of that length
//   {n=1..8}, then {n} or {n of ITEM}         a number or a length, and the same again
#pragma once

#include "base/error.h"
#include "suite/arena.h"

#include <stdint.h>

#define SHAPE_MAX_LENGTH 1000

typedef enum {
    SHAPE_TEXT,
    SHAPE_ROW, // its parts, one after the other
    SHAPE_NUMBER,
    SHAPE_CHOICE, // one of its parts
    SHAPE_LIST,   // its one part, again and again
} ShapeKind;

typedef struct Shape Shape;
struct Shape {
    ShapeKind kind;
    const char *text; // of a list: what parts its items
    GPtrArray *parts;
    int64_t low, high; // of a list's length, or of a number in units of its last decimal
    int64_t one;       // 1 in those units
    int width;         // up to which a number gets leading zeros
    const Shape *same; // the earlier number or list that gives this its value or length, or NULL
    bool is_length;    // it is a number that gives a list its length
    bool is_sorted, is_distinct; // of the numbers in a list
    bool is_text;                // it is a list of characters
    bool is_numeral;             // ...of digits, without a leading zero

    // Of a form.
    bool is_dialogue;       // its input is a list of steps, and then an end
    bool is_uncalled;       // it calls a function that no case does
    const char *program;    // the one that it is for, or NULL
    char *const *notations; // of its fields, if they were inferred
};

// A form is a row of these, and describes a whole case. A field that it lacks is an empty row.
typedef enum {
    FIELD_CALL,
    FIELD_ARGS,
    FIELD_INPUT,
    FIELD_COUNT,
} FormField;
extern const char *const FIELD_KEYS[FIELD_COUNT];

// `notations` may hold NULL. A mistake in one is the caller's fault.
Shape *shape_of_form(Arena *arena, const char *const notations[FIELD_COUNT], GError **error);

// The form of `explore.steps`. `end` may be NULL.
Shape *shape_of_dialogue(Arena *arena, const GPtrArray *steps, const char *end);

const Shape *shape_part(const Shape *shape, size_t index);
