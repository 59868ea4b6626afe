#include "author/hunt/witnesses.h"

// A mistake does not lie with any one step if it has this many witnesses, or one this long.
#define GENERAL_WITNESSES 3
#define GENERAL_LENGTH 8

#define WITNESSES_VARIANT "(a(autu)uu)"

static void witness_clear(gpointer witness)
{
    g_array_unref(((Witness *)witness)->script);
}

Witnesses *witnesses_new(void)
{
    Witnesses *witnesses = g_new0(Witnesses, 1);
    witnesses->list = g_array_new(FALSE, FALSE, sizeof(Witness));
    g_array_set_clear_func(witnesses->list, witness_clear);
    witnesses->universal = signatures_new();
    witnesses->general = signatures_new();
    return witnesses;
}

void witnesses_free(Witnesses *witnesses)
{
    if (!witnesses)
        return;
    g_array_unref(witnesses->list);
    g_array_unref(witnesses->universal);
    g_array_unref(witnesses->general);
    g_free(witnesses);
}

static const Witness *witness_at(const Witnesses *witnesses, guint index)
{
    return &g_array_index(witnesses->list, Witness, index);
}

bool witnesses_is_widespread(const Witnesses *witnesses, const Witness *witness)
{
    size_t alike = 0;
    for (guint i = 0; i < witnesses->list->len; i++)
        alike += witness_at(witnesses, i)->signature == witness->signature;
    return alike >= GENERAL_WITNESSES;
}

void witnesses_add(Witnesses *witnesses, Witness witness)
{
    g_array_append_val(witnesses->list, witness);
    if (witness.script->len == 0)
        g_array_append_val(witnesses->universal, witness.signature);
    if (witness.script->len == 0 || witness.script->len >= GENERAL_LENGTH ||
        witnesses_is_widespread(witnesses, &witness))
        g_array_append_val(witnesses->general, witness.signature);
}

// A mistake that shows with a step's first spelling is presumed to show with all of them.
static bool is_trigger(const Witnesses *witnesses, const Steps *steps, guint32 step)
{
    for (guint i = 0; i < witnesses->list->len; i++) {
        const Witness *witness = witness_at(witnesses, i);
        if (!signatures_have(witnesses->general, witness->signature) &&
            (witness->trigger == step || witness->trigger == steps->first_spellings[step]))
            return true;
    }
    return false;
}

Script *witnesses_avoid_triggers(const Witnesses *witnesses, const Steps *steps,
                                 const Script *script)
{
    Script *rest = script_new();
    for (size_t i = 0; i < script->len; i++)
        if (!is_trigger(witnesses, steps, script_at(script, i)))
            script_add(rest, script_at(script, i));
    return rest;
}

bool witnesses_same_mistake(const Witnesses *witnesses, const Witness *own, const Witness *other)
{
    return own->signature == other->signature &&
           (signatures_have(witnesses->general, own->signature) || own->trigger == other->trigger);
}

bool witnesses_is_best(const Witnesses *witnesses, const Witness *witness)
{
    for (guint i = 0; i < witnesses->list->len; i++) {
        const Witness *other = witness_at(witnesses, i);
        bool better = other->script->len < witness->script->len ||
                      (other->script->len == witness->script->len && other < witness);
        if (better && witnesses_same_mistake(witnesses, witness, other))
            return false;
    }
    return true;
}

GVariant *witnesses_to_variant(const Witnesses *witnesses)
{
    GVariantBuilder list;
    g_variant_builder_init(&list, G_VARIANT_TYPE("a(autu)"));
    for (guint i = 0; i < witnesses->list->len; i++) {
        const Witness *witness = witness_at(witnesses, i);
        g_variant_builder_add(&list, "(@autu)", script_to_variant(witness->script),
                              witness->signature, witness->trigger);
    }
    return g_variant_new(WITNESSES_VARIANT, &list, witnesses->false_leads, witnesses->patience);
}

Witnesses *witnesses_from_variant(GVariant *variant)
{
    Witnesses *witnesses = witnesses_new();
    g_autoptr(GVariantIter) each = NULL;
    g_variant_get(variant, WITNESSES_VARIANT, &each, &witnesses->false_leads, &witnesses->patience);
    GVariant *script;
    Witness witness;
    while (g_variant_iter_loop(each, "(@autu)", &script, &witness.signature, &witness.trigger)) {
        witness.script = script_from_variant(script);
        witnesses_add(witnesses, witness);
    }
    return witnesses;
}
