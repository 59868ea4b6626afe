// What the reference replied to each step of one input.
#pragma once

#include "author/hunt/search.h"

typedef struct {
    guint32 step;  // or STEP_UNKNOWN
    Slice reply;   // all that it printed before it read on, such as the next prompt
    uint64_t kind; // the shape of the reply's words
} Exchange;

typedef struct {
    GBytes *output;
    GArray *exchanges; // one for each step that was read
    bool ends;         // the last of them ended the program
} Transcript;

// NULL if the reference fails, or if `spare_runs` (see pauses.h) are too few.
Transcript *transcript_new(Search *search, const Typing *typing, size_t *spare_runs);
void transcript_free(Transcript *transcript);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transcript, transcript_free)

const Exchange *transcript_at(const Transcript *transcript, size_t index);

// Whether the reference stops reading by itself: on one input, and on that of every case. If it
// does in every case, the assignment is unlikely to say what happens when input runs out.
bool reference_ends_on(Search *search, const Typing *typing);
bool reference_ends_every_case(Search *search);

// For sending. The variant is floating.
#define TRANSCRIPT_VARIANT "(aya(uuu)b)"
GVariant *transcript_to_variant(const Transcript *transcript);
Transcript *transcript_from_variant(GVariant *variant);
