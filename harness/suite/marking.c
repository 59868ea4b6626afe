#include "suite/sections.h"

// NULL if the key is absent.
static GStrv read_code_names(Reader *reader, Field list, const char *shape, const char *example)
{
    size_t count = field_count(list);
    if (list.node && count == 0)
        reader_fail(reader, list.node->place, "`%s` is empty; write a list such as [%s]", list.key,
                    example);
    GStrv names = count ? arena_take(reader->arena, g_new0(char *, count + 1)) : NULL;
    for (size_t i = 0; i < count; i++) {
        Field item = field_item(list, i);
        names[i] = read_string(reader, item);
        if (names[i] && !g_regex_match_simple(shape, names[i], G_REGEX_DOLLAR_ENDONLY, 0))
            reader_fail(reader, item.node->place,
                        "%s is not one bare name; write a list such as [%s]",
                        reader_quote(reader, names[i]), example);
    }
    return names;
}

static void *read_rule(Reader *reader, Field item)
{
    const Node *map = read_section(reader, item, SECTION_RULE);
    Rule *rule = ARENA_NEW(reader->arena, Rule);
    rule->name = read_name(reader, required_field(reader, map, "name"));
    Field forbid = field(map, "forbid");
    for (size_t i = 0; i < field_count(forbid); i++)
        rule->forbid |= 1 << read_word(reader, field_item(forbid, i), FORBID_WORDS, 0);
    if (forbid.node && !rule->forbid)
        reader_fail(reader, forbid.node->place, "`forbid` is empty; write a list such as [array]");
    rule->forbid_calls = read_code_names(reader, field(map, "forbid_calls"),
                                         "^\\w+((\\.|::)\\w+)*$", "system, Arrays.sort");
    rule->forbid_imports = read_code_names(reader, field(map, "forbid_imports"),
                                           "^\\w[\\w./+-]*(\\.\\*)?$", "string.h, java.util.*");
    rule->within = read_code_names(reader, field(map, "within"), "^\\w+$", "search");
    Field require = field(map, "require");
    for (size_t i = 0; i < field_count(require); i++)
        rule->requires_recursion = read_word(reader, field_item(require, i), REQUIRE_WORDS, 0) == 0;
    if (map && !forbid.node && !rule->forbid_calls && !rule->forbid_imports &&
        !rule->requires_recursion)
        reader_fail(reader, map->place,
                    "this rule asks for nothing; add `forbid`, `forbid_calls`, `forbid_imports` or "
                    "`require`");
    rule->penalty = read_points(reader, field(map, "penalty"), 0);
    rule->penalize_if_named = read_pattern(reader, field(map, "penalize_if_named"));
    rule->message = read_string(reader, field(map, "message"));
    return rule;
}

static GPtrArray *read_rules(Reader *reader, Field list)
{
    GPtrArray *rules = read_list(reader, list, read_rule);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < rules->len && !reader->error; i++) {
        const Rule *rule = rules->pdata[i];
        if (!g_hash_table_add(names, rule->name))
            reader_fail(reader, field_item(list, i).node->place,
                        "duplicate rule name `%s`; rename one of the two", rule->name);
    }
    return rules;
}

static void *read_manual_item(Reader *reader, Field item)
{
    const Node *map = read_section(reader, item, SECTION_MANUAL);
    ManualItem *manual = ARENA_NEW(reader->arena, ManualItem);
    manual->name = read_name(reader, required_field(reader, map, "name"));
    manual->points = read_points(reader, required_field(reader, map, "points"), 0);
    manual->description = read_string(reader, field(map, "description"));
    return manual;
}

// A sheet of marks names a manual item, a rule or lateness in one column.
static void refuse_shared_names(Reader *reader, Field list, const Suite *suite)
{
    g_autoptr(GHashTable) names = string_table_new();
    g_hash_table_add(names, g_strdup("late"));
    for (guint i = 0; i < suite->rules->len && !reader->error; i++)
        g_hash_table_add(names, g_utf8_casefold(((const Rule *)suite->rules->pdata[i])->name, -1));
    for (guint i = 0; i < suite->manual->len && !reader->error; i++) {
        const char *name = ((const ManualItem *)suite->manual->pdata[i])->name;
        if (!g_hash_table_add(names, g_utf8_casefold(name, -1)))
            reader_fail(reader, field_item(list, i).node->place,
                        "`%s` also names a rule, another item or lateness; rename it", name);
    }
}

static Deduction read_deduction(Reader *reader, Field value, Deduction fallback)
{
    const char *typed = read_string(reader, value);
    if (!typed)
        return fallback;
    Deduction deduction = {.is_percent = g_str_has_suffix(typed, "%")};
    g_autofree char *number = g_strstrip(g_strndup(typed, strlen(typed) - deduction.is_percent));
    if (!points_parse(number, &deduction.amount) || deduction.amount < 0 ||
        (deduction.is_percent && deduction.amount > 100 * POINTS_ONE))
        refuse_value(reader, value, "write points, as in 2.5, or a percentage up to 100%");
    return deduction;
}

// A student's machine or browser may have no table of zones, and needs none.
static void read_zone(Reader *reader, Field value, LatePolicy *policy)
{
    const char *typed = read_string(reader, value);
    if (!typed)
        return;
    g_autoptr(GTimeZone) known = g_time_zone_new_identifier("America/Chicago");
    GTimeZone *zone = g_time_zone_new_identifier(typed);
    policy->zone = zone ? arena_keep(reader->arena, zone, (GDestroyNotify)g_time_zone_unref) : NULL;
    policy->lacks_zones = !zone && !known;
    if (!zone && known)
        refuse_value(reader, value, "name one as in America/Chicago");
}

// A time without seconds lasts to the end of its minute, and a date to the end of its day.
static GDateTime *read_due(Reader *reader, Field value, GTimeZone *zone)
{
    const char *typed = read_string(reader, value);
    if (!typed)
        return NULL;
    g_auto(GStrv) parts =
        g_regex_split_simple("^(\\d{4}-\\d\\d-\\d\\d)(?:[ T](\\d\\d:\\d\\d)(:\\d\\d)?)? "
                             "?(Z|[-+]\\d\\d(?::?\\d\\d)?|)$()",
                             typed, 0, 0);
    g_autofree char *full = g_strv_length(parts) < 5
                                ? g_strdup("")
                                : g_strconcat(parts[1], "T", *parts[2] ? parts[2] : "23:59",
                                              *parts[3] ? parts[3] : ":59", parts[4], NULL);
    g_autoptr(GTimeZone) here = g_time_zone_new_local();
    g_autoptr(GDateTime) read = g_date_time_new_from_iso8601(full, zone ?: here);
    GDateTime *due = read && zone ? g_date_time_to_timezone(read, zone) : g_steal_pointer(&read);
    if (!due)
        refuse_value(reader, value, "write it as in 2026-09-25 23:59, or 2026-09-25 23:59 -05:00");
    return arena_keep(reader->arena, due, (GDestroyNotify)g_date_time_unref);
}

void read_marking(Reader *reader, const Node *top, Suite *suite)
{
    suite->rules = read_rules(reader, field(top, "rules"));
    suite->manual = read_list(reader, field(top, "manual"), read_manual_item);
    refuse_shared_names(reader, field(top, "manual"), suite);
    const Node *map = read_section(reader, field(top, "late"), SECTION_LATE);
    if (!map)
        return;
    suite->late = ARENA_NEW(reader->arena, LatePolicy);
    read_zone(reader, field(map, "zone"), suite->late);
    suite->late->due = read_due(reader, field(map, "due"), suite->late->zone);
    suite->late->grace_s = read_grace(reader, field(map, "grace"));
    suite->late->per_day =
        read_deduction(reader, required_field(reader, map, "per_day"), (Deduction){0});
    suite->late->most =
        read_deduction(reader, field(map, "most"), (Deduction){100 * POINTS_ONE, true});
}
