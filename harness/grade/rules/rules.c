#include "grade/rules/rules.h"

#include "base/text.h"
#include "grade/rules/declaration.h"

// For each rule. The finding that carries the penalty is listed in any case.
#define MAX_FINDINGS 100
#define MAX_MESSAGE_BYTES 4096

static const struct {
    Forbid kind;
    const char *noun;
} nouns[] = {
    {FORBID_ARRAY, "an array"},
    {FORBID_VECTOR, "a vector"},
    {FORBID_STRING, "a string"},
    {FORBID_GLOBAL, "a global variable"},
};

static const char *noun_for(guint32 kinds)
{
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(nouns) && !(kinds & nouns[i].kind))
        i++;
    return nouns[i].noun;
}

void finding_free(Finding *finding)
{
    FREE_ALL(finding->rule, finding->file, finding->name, finding->message, finding);
}

// A finding for review, unless the caller makes it more.
static Finding *finding_new(const Rule *rule, const char *what)
{
    g_autofree char *message = g_strjoin(" ", what, rule->message, NULL);
    Finding *finding = g_new0(Finding, 1);
    finding->rule = text_label(rule->name);
    finding->review = true;
    finding->message = text_from_bytes(slice_of_string(g_strchomp(message)), MAX_MESSAGE_BYTES);
    return finding;
}

// NULL if the rule has nothing against this declaration.
static Finding *judge(const Rule *rule, const char *name, ForbiddenKinds nature)
{
    guint32 is = nature.is & rule->forbid;
    guint32 may_be = nature.may_be & rule->forbid;
    bool named =
        rule->penalize_if_named && pattern_matches(rule->penalize_if_named, slice_of_string(name));
    if (named)
        may_be |= nature.may_hide & rule->forbid;
    if (!is && !may_be)
        return NULL;

    bool penalized = is && (named || !rule->penalize_if_named);
    g_autofree char *what = g_strdup_printf("'%s' %s %s.", name, is ? "is" : "may stand for",
                                            noun_for(is ? is : may_be));
    Finding *finding = finding_new(rule, what);
    finding->name = g_strdup(name);
    finding->review = !penalized;
    return finding;
}

static void apply_rule(const Rule *rule, GVariant *declarations, GPtrArray *findings)
{
    gboolean complete = FALSE;
    g_autoptr(GVariantIter) each = NULL;
    if (declarations)
        g_variant_get(declarations, DECLARATIONS_VARIANT, &complete, &each);
    if (!complete)
        g_ptr_array_add(findings,
                        finding_new(rule, "This rule could not be checked on this program."));

    size_t listed = 0;
    bool charged = false;
    const char *file, *name;
    guint32 line;
    ForbiddenKinds nature;
    while (each && g_variant_iter_next(each, "(&su&s(uuu))", &file, &line, &name, &nature.is,
                                       &nature.may_be, &nature.may_hide)) {
        Finding *finding = judge(rule, name, nature);
        if (!finding)
            continue;
        if (!finding->review && !charged) {
            finding->penalty = rule->penalty;
            charged = true;
        } else if (listed >= MAX_FINDINGS) {
            finding_free(finding);
            continue;
        }
        finding->file = g_strdup(file);
        finding->line = line;
        g_ptr_array_add(findings, finding);
        listed++;
    }
}

GPtrArray *rules_apply(const GPtrArray *rules, GBytes *printed)
{
    g_autoptr(GVariant) declarations =
        slice_of_bytes(printed).length ? g_variant_ref_sink(g_variant_new_from_bytes(
                                             G_VARIANT_TYPE(DECLARATIONS_VARIANT), printed, FALSE))
                                       : NULL;
    GPtrArray *findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    for (guint i = 0; i < rules->len; i++)
        apply_rule(rules->pdata[i], declarations, findings);
    return findings;
}
