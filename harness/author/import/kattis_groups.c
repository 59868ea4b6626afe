#include "author/import/kattis.h"

#include "base/disk.h"

#define USUAL_TOTAL (100 * POINTS_ONE)

typedef struct {
    Package *package;
    const GPtrArray *stems; // of the first of the import's cases
    const char *data;
    bool is_legacy;
} Scoring;

static bool is_below(const char *stem, const char *folder)
{
    return disk_is_within(stem, folder) && !g_str_equal(stem, folder);
}

// The NewCases at any depth of `folder`, until the import gains another.
static GPtrArray *cases_in(const Scoring *scoring, const char *folder)
{
    GPtrArray *cases = arena_array(scoring->package->arena);
    for (guint i = 0; i < scoring->stems->len; i++)
        if (is_below(scoring->stems->pdata[i], folder))
            g_ptr_array_add(cases, &g_array_index(scoring->package->import->cases, NewCase, i));
    return cases;
}

// The `needs` for the groups that the one in `folder` requires, and for the cases `own`.
static const char *needs_of(const Scoring *scoring, const char *folder, const GPtrArray *own)
{
    Package *package = scoring->package;
    GPtrArray *names = arena_array(package->arena);
    for (char **required =
             package_words(package, node_get(package_group(package, folder), "require_pass"));
         *required; required++) {
        g_autofree char *other = g_build_filename(scoring->data, *required, NULL);
        FOR_EACH (const NewCase *, needed, cases_in(scoring, other))
            g_ptr_array_add(names, (char *)needed->name);
    }
    FOR_EACH (const NewCase *, needed, own)
        g_ptr_array_add(names, (char *)needed->name);
    return new_case_list(package->arena, "needs", (GStrv)names->pdata);
}

static bool read_points(const Node *group, const char *key, Points *points)
{
    const char *text = package_text(group, key);
    return text && points_parse(text, points);
}

// Its folders that hold cases, in order.
static GPtrArray *subgroups_of(const Scoring *scoring, const char *folder)
{
    GPtrArray *groups = strings_new();
    FOR_EACH (const char *, stem, scoring->stems) {
        const char *end = is_below(stem, folder) ? strchr(stem + strlen(folder) + 1, '/') : NULL;
        g_autofree char *inner = end ? g_strndup(stem, end - stem) : NULL;
        if (inner && !g_ptr_array_find_with_equal_func(groups, inner, g_str_equal, NULL))
            g_ptr_array_add(groups, g_steal_pointer(&inner));
    }
    return groups;
}

static void award_all_or_nothing(Scoring *scoring, const char *folder, Points points)
{
    Import *import = scoring->package->import;
    const GPtrArray *cases = cases_in(scoring, folder);
    FOR_EACH (NewCase *, member, cases)
        member->points = 0;
    NewCase group = {arena_printf(import->arena, "all of %s", folder + strlen(scoring->data) + 1),
                     .points = points, .hidden = true, .ignores_stdout = true};
    new_case_add_entry(import->arena, &group, needs_of(scoring, folder, cases));
    g_array_append_val(import->cases, group);
}

// With `each`, that is what every case is worth. Otherwise they share `total`.
static void award_sum(Scoring *scoring, const char *folder, Points total, const Points *each)
{
    const GPtrArray *cases = cases_in(scoring, folder);
    const char *needs = needs_of(scoring, folder, NULL);
    guint left = cases->len;
    FOR_EACH (NewCase *, member, cases) {
        total -= member->points = each ? *each : total / left--;
        new_case_add_entry(scoring->package->arena, member, needs);
    }
}

static const char *aggregation_of(const Scoring *scoring, const Node *group, bool is_top)
{
    const char *const *flags =
        (const char *const *)package_words(scoring->package, node_get(group, "grader_flags"));
    if (g_strv_contains(flags, "avg") || g_strv_contains(flags, "max"))
        import_leave_out(
            scoring->package->import,
            "A group that takes the average or the best of its cases was imported as their sum.");
    if (scoring->is_legacy)
        return g_strv_contains(flags, "min") ? "min" : "sum";
    return package_text(group, "score_aggregation") ?: is_top ? "sum" : "pass-fail";
}

// `points` is the group's whole worth, or in the legacy format that of each case.
static void award(Scoring *scoring, const char *folder, Points points, bool is_top)
{
    const Node *group = package_group(scoring->package, folder);
    read_points(group, scoring->is_legacy ? "accept_score" : "max_score", &points);
    if (g_strcmp0(package_text(group, "max_score"), "unbounded") == 0)
        import_leave_out(scoring->package->import,
                         "No score is unbounded here: score.txt counts up to the points of a case. "
                         "Set those to the best score that you expect.");
    const char *aggregation = aggregation_of(scoring, group, is_top);
    if (!scoring->is_legacy && g_str_equal(aggregation, "min"))
        import_leave_out(scoring->package->import,
                         "A group that takes its lowest score was imported as all or nothing, "
                         "without score.txt.");
    if (!g_str_equal(aggregation, "sum")) {
        award_all_or_nothing(scoring, folder, points);
        return;
    }
    g_autoptr(GPtrArray) subgroups = subgroups_of(scoring, folder);
    Points unclaimed = points, claimed;
    guint sharers = 0;
    bool has_groups = false; // folders without settings of their own are none
    FOR_EACH (const char *, subgroup, subgroups) {
        const Node *settings = package_group(scoring->package, subgroup);
        bool has_own = read_points(settings, "max_score", &claimed);
        unclaimed -= has_own ? claimed : 0;
        sharers += !has_own;
        has_groups |= settings != NULL;
    }
    if (!has_groups || scoring->is_legacy)
        award_sum(scoring, folder, points, scoring->is_legacy ? &points : NULL);
    for (guint i = 0; has_groups && i < subgroups->len; i++)
        award(scoring, subgroups->pdata[i],
              scoring->is_legacy ? points : MAX(unclaimed, 0) / MAX(sharers, 1), false);
}

void kattis_award_points(Package *package, const GPtrArray *stems)
{
    const Node *problem = package_file(package, package->folder, "problem.yaml");
    g_autofree char *data = g_build_filename(package->folder, "data", NULL);
    g_autofree char *sample = g_build_filename(data, "sample", NULL);
    g_autofree char *secret = g_build_filename(data, "secret", NULL);
    Scoring scoring = {package, stems, data, .is_legacy = true};
    g_autoptr(GPtrArray) groups = subgroups_of(&scoring, secret);
    g_ptr_array_add(groups, g_strdup(secret));
    scoring.is_legacy =
        g_str_has_prefix(package_text(problem, "problem_format_version") ?: "legacy", "legacy");
    bool has_scores = package_says(package, "type", "scoring");
    FOR_EACH (const char *, group, groups) {
        scoring.is_legacy &= !package_file(package, group, "test_group.yaml");
        has_scores |= node_get(package_group(package, group), "max_score") != NULL;
    }

    award_sum(&scoring, sample, 0, &(Points){0});
    Points points = scoring.is_legacy ? POINTS_ONE : USUAL_TOTAL;
    read_points(package_group(package, data), "accept_score", &points);
    if (has_scores)
        award(&scoring, secret, points, true);
    else
        import_leave_out(package->import,
                         "On Kattis this problem is all or nothing. Here each secret "
                         "case has its own points, and the samples have none.");
}
