// What has been found out about one submission.
#pragma once

#include "hunt/symptom.h"

// A short script that shows a mistake.
typedef struct {
    Script *script; // empty if the mistake needs no step at all
    Signature signature;
    guint32 trigger; // the step that sets it off, unless the script is empty
} Witness;

typedef struct {
    GArray *witnesses; // of Witness
    // Differences that come with any input, and those that come with many different steps.
    // `general` includes `universal`.
    Signatures *universal, *general;
    guint32 false_leads; // scripts that were shrunk for nothing
    Patience patience;
} Dossier;

Dossier *dossier_new(void);
void dossier_free(Dossier *dossier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dossier, dossier_free)

// Takes the witness's script.
void dossier_add(Dossier *dossier, Witness witness);

// `script` without the steps that are known to set off a mistake, which would hide any other.
Script *dossier_avoid_triggers(const Dossier *dossier, const Steps *steps, const Script *script);

// Whether two witnesses, of which `own` is in the dossier, show one mistake of this submission.
bool dossier_same_mistake(const Dossier *dossier, const Witness *own, const Witness *other);

// Whether this is the one witness to report for its mistake: the shortest of them.
bool dossier_is_best(const Dossier *dossier, const Witness *witness);

// For sending. The variant is floating.
GVariant *dossier_to_variant(const Dossier *dossier);
Dossier *dossier_from_variant(GVariant *variant);
