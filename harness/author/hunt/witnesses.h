// What has been found out about one submission.
#pragma once

#include "author/hunt/symptom.h"

// A short script that shows a mistake.
typedef struct {
    Script *script; // empty if the mistake needs no step at all
    Signature signature;
    guint32 trigger; // the step that sets it off, unless the script is empty
} Witness;

typedef struct {
    GArray *list; // of Witness
    // Differences that come with any input, and those that come with many different steps.
    // `general` includes `universal`.
    Signatures *universal, *general;
    guint32 false_leads; // scripts that were shrunk for nothing
    Patience patience;
} Witnesses;

Witnesses *witnesses_new(void);
void witnesses_free(Witnesses *witnesses);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Witnesses, witnesses_free)

// Takes the witness's script.
void witnesses_add(Witnesses *witnesses, Witness witness);

// `script` without the steps that are known to set off a mistake, which would hide any other.
Script *witnesses_avoid_triggers(const Witnesses *witnesses, const Steps *steps,
                                 const Script *script);

// Whether two witnesses, of which `own` is among `witnesses`, show one mistake of this submission.
bool witnesses_same_mistake(const Witnesses *witnesses, const Witness *own, const Witness *other);

// Whether many different steps set its mistake off.
bool witnesses_is_widespread(const Witnesses *witnesses, const Witness *witness);

// Whether this is the one witness to report for its mistake: the shortest of them.
bool witnesses_is_best(const Witnesses *witnesses, const Witness *witness);

// For sending. The variant is floating.
GVariant *witnesses_to_variant(const Witnesses *witnesses);
Witnesses *witnesses_from_variant(GVariant *variant);
