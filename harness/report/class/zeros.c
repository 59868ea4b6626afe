#include "report/class/tally.h"

#include "grade/build/build_diagnosis.h"
#include "report/feedback.h"
#include "report/mistake.h"

// Sets `key` to what is equal for equal causes. NULL for a student who has points, or no score.
static char *cause_of(const Result *result, char **key)
{
    if (result->error || result_total(result, LEDGER_CASES) > 0)
        return NULL;
    if (result->build_message) {
        g_autofree char *error = build_first_error(result->build_message);
        Cause cause = result->build_cause.subject ? result->build_cause
                                                  : (Cause){CAUSE_BUILD_ERROR, .subject = error};
        *key = cause_key(&cause, CAUSE_IN_ANY_PROGRAM);
        return g_strconcat(verdict_words(build_verdict(result)), ": ", cause.subject, NULL);
    }
    FOR_EACH (const CaseResult *, graded, result->cases) {
        if (graded->verdict != VERDICT_PASS && verdict_has_score(graded->verdict)) {
            *key = mistake_key(graded) ?: g_strdup(verdict_name(graded->verdict));
            return mistake_summary(graded);
        }
    }
    return NULL;
}

static void group_free(void *data)
{
    ZeroGroup *group = data;
    g_array_unref(group->students);
    FREE_ALL(group->cause, group);
}

static int larger_first(const void *a, const void *b)
{
    return (int)(*(ZeroGroup *const *)b)->students->len -
           (int)(*(ZeroGroup *const *)a)->students->len;
}

GPtrArray *zeros_by_cause(const GPtrArray *results)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    g_autoptr(GHashTable) by_key = string_table_new();
    for (guint i = 0; i < results->len; i++) {
        g_autofree char *key = NULL;
        g_autofree char *cause = cause_of(results->pdata[i], &key);
        if (!cause)
            continue;
        ZeroGroup *group = g_hash_table_lookup(by_key, key);
        if (!group) {
            group = g_new(ZeroGroup, 1);
            *group = (ZeroGroup){g_steal_pointer(&cause), g_array_new(FALSE, FALSE, sizeof(guint))};
            g_ptr_array_add(groups, group);
            g_hash_table_insert(by_key, g_steal_pointer(&key), group);
        }
        g_array_append_val(group->students, i);
    }
    g_ptr_array_sort(groups, larger_first);
    return groups;
}
