#include "hunt/dossier.h"

// A mistake does not lie with any one step if it has this many witnesses, or one this long.
#define GENERAL_WITNESSES 3
#define GENERAL_LENGTH 8

#define DOSSIER_VARIANT "(a(autu)uu)"

static void witness_clear(gpointer witness)
{
    g_array_unref(((Witness *)witness)->script);
}

Dossier *dossier_new(void)
{
    Dossier *dossier = g_new0(Dossier, 1);
    dossier->witnesses = g_array_new(FALSE, FALSE, sizeof(Witness));
    g_array_set_clear_func(dossier->witnesses, witness_clear);
    dossier->universal = signatures_new();
    dossier->general = signatures_new();
    return dossier;
}

void dossier_free(Dossier *dossier)
{
    if (!dossier)
        return;
    g_array_unref(dossier->witnesses);
    g_array_unref(dossier->universal);
    g_array_unref(dossier->general);
    g_free(dossier);
}

static const Witness *witness_at(const Dossier *dossier, guint index)
{
    return &g_array_index(dossier->witnesses, Witness, index);
}

void dossier_add(Dossier *dossier, Witness witness)
{
    g_array_append_val(dossier->witnesses, witness);
    size_t alike = 0;
    for (guint i = 0; i < dossier->witnesses->len; i++)
        alike += witness_at(dossier, i)->signature == witness.signature;
    if (witness.script->len == 0)
        g_array_append_val(dossier->universal, witness.signature);
    if (witness.script->len == 0 || witness.script->len >= GENERAL_LENGTH ||
        alike == GENERAL_WITNESSES)
        g_array_append_val(dossier->general, witness.signature);
}

// A mistake that shows with a step's first spelling is presumed to show with all of them.
static bool is_trigger(const Dossier *dossier, const Steps *steps, guint32 step)
{
    for (guint i = 0; i < dossier->witnesses->len; i++) {
        const Witness *witness = witness_at(dossier, i);
        if (!signatures_have(dossier->general, witness->signature) &&
            (witness->trigger == step || witness->trigger == steps->first_spellings[step]))
            return true;
    }
    return false;
}

Script *dossier_avoid_triggers(const Dossier *dossier, const Steps *steps, const Script *script)
{
    Script *rest = script_new();
    for (size_t i = 0; i < script->len; i++)
        if (!is_trigger(dossier, steps, script_at(script, i)))
            script_add(rest, script_at(script, i));
    return rest;
}

bool dossier_same_mistake(const Dossier *dossier, const Witness *own, const Witness *other)
{
    return own->signature == other->signature &&
           (signatures_have(dossier->general, own->signature) || own->trigger == other->trigger);
}

bool dossier_is_best(const Dossier *dossier, const Witness *witness)
{
    for (guint i = 0; i < dossier->witnesses->len; i++) {
        const Witness *other = witness_at(dossier, i);
        bool better = other->script->len < witness->script->len ||
                      (other->script->len == witness->script->len && other < witness);
        if (better && dossier_same_mistake(dossier, witness, other))
            return false;
    }
    return true;
}

GVariant *dossier_to_variant(const Dossier *dossier)
{
    GVariantBuilder witnesses;
    g_variant_builder_init(&witnesses, G_VARIANT_TYPE("a(autu)"));
    for (guint i = 0; i < dossier->witnesses->len; i++) {
        const Witness *witness = witness_at(dossier, i);
        g_variant_builder_add(&witnesses, "(@autu)", script_to_variant(witness->script),
                              witness->signature, witness->trigger);
    }
    return g_variant_new(DOSSIER_VARIANT, &witnesses, dossier->false_leads, dossier->patience);
}

Dossier *dossier_from_variant(GVariant *variant)
{
    Dossier *dossier = dossier_new();
    g_autoptr(GVariantIter) each = NULL;
    g_variant_get(variant, DOSSIER_VARIANT, &each, &dossier->false_leads, &dossier->patience);
    GVariant *script;
    Witness witness;
    while (g_variant_iter_loop(each, "(@autu)", &script, &witness.signature, &witness.trigger)) {
        witness.script = script_from_variant(script);
        dossier_add(dossier, witness);
    }
    return dossier;
}
