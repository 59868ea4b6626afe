// How a submission goes wrong on a script, in a form that is the same whenever the mistake is.
#pragma once

#include "author/hunt/search.h"

// A hash of the verdict, and of the two lines that differ or the checker's reason, without numbers.
typedef uint64_t Signature;
#define SIGNATURE_NONE 0

// A set of Signatures.
typedef GArray Signatures;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Signatures, g_array_unref)

Signatures *signatures_new(void);
bool signatures_have(const Signatures *signatures, Signature signature);

// Differences that are known already, and are read past in order to see others.
typedef struct {
    const Signatures *overlooked; // or NULL
    // Give up where the texts have slipped apart, after which every line seems to differ.
    bool only_in_step;
} Overlooking;

typedef struct {
    Signature signature; // SIGNATURE_NONE if nothing is wrong but what is overlooked
    Verdict verdict;
    char *source;     // what differs: "stdout", "stderr" or the name of a file, in safe text
    GBytes *expected; // the reference's text there
    GBytes *actual;   // the submission's, with the overlooked lines put right
    char *reason;     // safe text: what the checker said, or how the program ended; else NULL
    bool is_rejected; // by a checker
} Symptom;

void symptom_clear(Symptom *symptom);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Symptom, symptom_clear)

// For sending. The variant is floating.
#define SYMPTOM_VARIANT "(tusayaymsb)"
GVariant *symptom_to_variant(const Symptom *symptom);
Symptom symptom_from_variant(GVariant *variant);

// `answer` is the reference's; NULL gives no symptom, and so does an error.
Symptom symptom_of(Search *search, const Program *program, const Script *script,
                   const Outcome *answer, Patience patience, Overlooking overlooking);
