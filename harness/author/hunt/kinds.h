// What one column of the examples may hold: values of the kinds that it shows, and no others.
#pragma once

#include "author/hunt/columns.h"

#define LEAST_ITEMS 6

// A number or a length that a later list may have as its own length.
typedef struct {
    Samples *values; // one for each example
    guint piece;     // of the notation: it holds the range
    bool is_number;
    const char *name; // once it is needed
} Count;

void emit(Inference *inference, const char *format, ...) G_GNUC_PRINTF(2, 3);
void emit_literal(Inference *inference, const char *text);

// The range of the lengths of a list or text, of which these are the shortest and the longest seen.
char *kinds_lengths(Inference *inference, size_t shortest, size_t longest, size_t least_most);

void emit_numbers(Inference *inference, const Samples *samples);
void emit_keywords(Inference *inference, const Samples *samples);

void add_count(Inference *inference, Samples *values, bool is_number);

// The name of an earlier number or length that is `values` in every example, or NULL. A count of 1
// alone could be chance.
const char *name_count(Inference *inference, const Samples *values, bool is_number);

// Single letters stay so. Two rows of digits that are always equally long stay so too.
void emit_text(Inference *inference, const Samples *samples, Kind kind, char quote);

void emit_quoted(Inference *inference, const Samples *samples);
