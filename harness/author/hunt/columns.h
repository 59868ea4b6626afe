// Cuts examples into items, and lines these up in columns.
#pragma once

#include "author/hunt/infer.h"

#define QUOTED "\"(?:[^\"\\\\]|\\\\.)*\"|'(?:[^'\\\\]|\\\\.)*'"
#define NUMERAL "-?\\d+(?:\\.\\d+)?"
#define PADDED "^0\\d$" // as in a date or a time

// A piece of one example.
typedef struct {
    const char *text;
    guint example;
} Sample;

typedef GArray Samples;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Samples, g_array_unref)
#define SAMPLE(samples, index) g_array_index(samples, Sample, index)

typedef struct {
    const Constants *constants;
    ListGuess lists;
    Arena *arena;
    GPtrArray *notation;        // its pieces so far
    GArray *counts;             // of Count; see kinds.h
    int depth;                  // how many lists and choices are open
    bool is_lone;               // each example is one whole number
    Samples *vocabulary;        // the words of all the examples
    bool has_vocabulary;        // the examples use the same few words again and again
    bool has_blanks, has_lines; // some example has a second word, or a second line
    bool is_code;               // it is within a call
    bool is_in_word;            // it is within one of KIND_MIXED
    GHashTable *kinds[2];       // from words to their Kind, outside a call and within one
} Inference;

typedef enum {
    KIND_NUMBER = 'n',
    KIND_DIGITS = 'd', // which the reference reads as text
    KIND_QUOTED = 'q',
    KIND_KEYWORD = 'k', // a word that the reference knows, or a sign
    KIND_MIXED = 'm',   // numbers with something between them, as in 12:30
    KIND_WORD = 'w',
} Kind;

Kind kind_of(const Inference *inference, const char *word);

typedef enum {
    LEVEL_TEXT,
    LEVEL_LINE,
    LEVEL_WORD,
    LEVEL_CODE,
    LEVEL_BRACKETS,
    LEVEL_STRINGS, // its own outline, and cut into the strings that it holds
} Level;

// How a sample of each level is cut into items, and what parts these.
typedef struct {
    const char *item, *parting, *list_words;
    Level within;
} Cutting;
extern const Cutting LEVELS[];

// Samples, each cut into its items (Samples).
typedef struct {
    const Samples *samples;
    GPtrArray *rows;
    Level level;
    guint shortest, longest;
} Table;

Samples *samples_new(Inference *inference);
void samples_add(Inference *inference, Samples *samples, Slice text, guint example);
void samples_add_length(Inference *inference, Samples *lengths, size_t length, guint example);
Slice without_ends(const char *text);
Samples *samples_cut(Inference *inference, Sample sample, Level level);
Table table_of(Inference *inference, const Samples *samples, Level level);

// The items from `first` on, every `period` of them, but not the last `tail` of a row. A negative
// `first` counts from the end.
Samples *table_column(Inference *inference, const Table *table, int first, guint period,
                      guint tail);

bool is_bracketed(const char *text);

// Samples with the same outline can share a shape.
const char *outline_of(Inference *inference, Sample sample, Level level);

// Of Samples, by their outlines.
GPtrArray *samples_group(Inference *inference, const Samples *samples, Level level);
