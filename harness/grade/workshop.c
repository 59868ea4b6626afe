#include "grade/workshop.h"

#include "store/store.h"

G_DEFINE_QUARK(not_stored_error, not_stored_error)

bool workshop_recall(const Workshop *workshop, const char *key, const char *type, GVariant **value,
                     GError **error)
{
    *value = workshop->store && key ? store_get(workshop->store, key, type) : NULL;
    if (*value || workshop->mode != WORK_FROM_STORE)
        return true;
    g_set_error_literal(error, NOT_STORED_ERROR, 0, "this work has not been done yet");
    return false;
}

bool workshop_remember(const Workshop *workshop, const char *key, GVariant *value, GError **error)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(value);
    return !workshop->store || !key || store_put(workshop->store, key, held, error);
}

bool workshop_trusts(const Workshop *workshop, bool may_be_load)
{
    return !may_be_load || workshop->mode != WORK_IN_PARALLEL;
}
