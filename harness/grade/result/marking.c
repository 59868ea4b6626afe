#include "grade/result/marking.h"

#include "base/lists.h"
#include "base/text.h"
#include "grade/result/ledger.h"

enum {
    STAMP_DIGITS = 12
};

const char *mark_kind_name(StaffMarkKind kind)
{
    static const char *const names[] = {[MARK_MANUAL] = "manual",
                                        [MARK_RULE] = "rule",
                                        [MARK_LATE] = "late",
                                        [MARK_PROGRAM] = "program",
                                        [MARK_ADJUSTMENT] = "adjustment"};
    return names[kind];
}

char *stamp_of_digest(const char *sha256)
{
    return g_strdup_printf("sha-%.*s", STAMP_DIGITS, sha256 ?: "");
}

char *submission_stamp(const Result *result)
{
    return stamp_of_digest(result->submission_sha256);
}

const StaffMark *result_find_mark(const Result *result, StaffMarkKind kind, const char *item)
{
    FOR_EACH (const StaffMark *, mark, result->marks)
        if (mark->kind == kind && (!item || g_str_equal(mark->item, item)))
            return mark;
    return NULL;
}

bool mark_is_stale(const Result *result, const StaffMark *mark)
{
    g_autofree char *stamp = submission_stamp(result);
    return mark->given_to && !result->error && !g_str_equal(mark->given_to, stamp);
}

bool result_has_stale_mark(const Result *result)
{
    for (guint i = 0; i < result->marks->len; i++)
        if (mark_is_stale(result, result->marks->pdata[i]))
            return true;
    return false;
}

bool result_is_unmarked(const Result *result)
{
    for (guint i = 0; i < result->marks->len; i++)
        if (!((const StaffMark *)result->marks->pdata[i])->is_given)
            return true;
    return false;
}

bool result_has_conflict(const Result *result)
{
    return result->conflicts->len > 0;
}

bool result_program_is_in_doubt(const Result *result)
{
    return result->program_in_doubt->len > 0;
}

bool finding_is_settled(const Result *result, const Finding *finding)
{
    return result_find_mark(result, MARK_RULE, finding->rule) != NULL;
}

bool finding_awaits_review(const Result *result, const Finding *finding)
{
    return finding->review && !finding_is_settled(result, finding);
}

Points suite_full_score(const Suite *suite)
{
    Points total = suite_max_score(suite);
    for (guint i = 0; i < suite->manual->len; i++)
        total += ((const ManualItem *)suite->manual->pdata[i])->points;
    return total;
}

static void item_free(void *data)
{
    MarkItem *item = data;
    FREE_ALL(item->name, item->description, item);
}

static void add_item(GPtrArray *items, MarkItem item)
{
    item.name = text_label(item.name);
    item.description =
        item.description ? text_from_bytes(slice_of_string(item.description), SIZE_MAX) : NULL;
    g_ptr_array_add(items, g_memdup2(&item, sizeof item));
}

static void add_own_item(GPtrArray *items, const char *name, StaffMarkKind kind)
{
    bool is_taken = false;
    for (guint i = 0; i < items->len; i++)
        is_taken |= g_ascii_strcasecmp(((const MarkItem *)items->pdata[i])->name, name) == 0;
    g_autofree char *own = is_taken ? g_strdup_printf("(%s)", name) : g_strdup(name);
    add_item(items, (MarkItem){own, .kind = kind});
}

GPtrArray *mark_items(const Suite *suite)
{
    GPtrArray *items = g_ptr_array_new_with_free_func(item_free);
    FOR_EACH (const ManualItem *, item, suite->manual)
        add_item(items, (MarkItem){item->name, MARK_MANUAL, item->points, 0, item->description});
    FOR_EACH (const Rule *, rule, suite->rules)
        add_item(items,
                 (MarkItem){rule->name, MARK_RULE, MAX(rule->penalty, suite_full_score(suite)),
                            rule->penalty, rule->message});
    if (suite->late)
        add_item(items,
                 (MarkItem){(char *)LATE_ITEM, MARK_LATE, .most = MARK_MAX_DAYS * POINTS_ONE});
    add_own_item(items, PROGRAM_ITEM, MARK_PROGRAM);
    add_own_item(items, ADJUSTMENT_ITEM, MARK_ADJUSTMENT);
    return items;
}

void result_note_manual_items(Result *result, const Suite *suite)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const ManualItem *, item, suite->manual) {
        result->staff_points += item->points;
        g_ptr_array_add(names, item->name);
    }
    result->staff_items = names->len ? text_list(names) : NULL;
}

// Seconds on the clock, which knows no change of daylight time.
static int64_t clock_s(GDateTime *time)
{
    return g_date_time_to_unix(time) + g_date_time_get_utc_offset(time) / G_TIME_SPAN_SECOND;
}

static void spell_time(char *text, GDateTime *time)
{
    g_autofree char *spelled = g_date_time_format(time, "%Y-%m-%d %H:%M:%S %:z");
    g_strlcpy(text, spelled, LATE_TIME_BYTES);
}

Lateness lateness_at(const LatePolicy *policy, GDateTime *due, GDateTime *handed_in)
{
    const int64_t day_s = G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND;
    GTimeZone *zone = policy->zone ?: g_date_time_get_timezone(due);
    g_autoptr(GDateTime) start = g_date_time_to_timezone(due, zone);
    g_autoptr(GDateTime) end = g_date_time_to_timezone(handed_in, zone);
    Lateness lateness = {0};
    if (!start || !end || g_date_time_to_unix(end) - g_date_time_to_unix(start) <= policy->grace_s)
        return lateness;
    lateness.days = MAX(1, (clock_s(end) - clock_s(start) + day_s - 1) / day_s);
    spell_time(lateness.due, start);
    spell_time(lateness.handed_in, end);
    return lateness;
}

static Points deduction_points(Deduction deduction, Points max_score)
{
    const Points whole = 100 * POINTS_ONE;
    return deduction.is_percent ? (max_score * deduction.amount + whole / 2) / whole
                                : deduction.amount;
}

void result_set_late_policy(Result *result, const LatePolicy *policy)
{
    Points max_score = result_max_score(result);
    result->lateness.has_policy = policy != NULL;
    result->lateness.per_day = policy ? deduction_points(policy->per_day, max_score) : 0;
    result->lateness.most = policy ? deduction_points(policy->most, max_score) : 0;
}

int64_t result_days_late(const Result *result)
{
    const StaffMark *mark = result_find_mark(result, MARK_LATE, NULL);
    return mark ? mark->value / POINTS_ONE : result->lateness.days;
}

bool result_lateness_is_assumed(const Result *result)
{
    return result->lateness.has_policy && result->lateness.is_assumed &&
           !result_find_mark(result, MARK_LATE, NULL);
}
