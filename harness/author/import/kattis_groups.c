#include "author/import/kattis_groups.h"

#include "base/disk.h"

#define USUAL_TOTAL (100 * POINTS_ONE)

typedef struct {
    Package *package;
    GArray *cases; // those that have a stem come first
    const GPtrArray *stems;
    const char *data;
    bool is_legacy;
} Scoring;

static NewCase *case_at(const Scoring *scoring, guint index)
{
    return &g_array_index(scoring->cases, NewCase, index);
}

static bool is_in(const Scoring *scoring, guint index, const char *folder)
{
    const char *stem = scoring->stems->pdata[index];
    return disk_is_within(stem, folder) && !g_str_equal(stem, folder);
}

static void add_names(const Scoring *scoring, const char *folder, GStrvBuilder *names)
{
    for (guint i = 0; i < scoring->stems->len; i++)
        if (is_in(scoring, i, folder))
            g_strv_builder_add(names, case_at(scoring, i)->name);
}

// The `needs` for the groups that one requires, and for the cases in `own` if that is given.
static const char *needs_of(const Scoring *scoring, const Node *group, const char *own)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **required = package_words(scoring->package, node_get(group, "require_pass"));
         *required; required++) {
        g_autofree char *folder = g_build_filename(scoring->data, *required, NULL);
        add_names(scoring, folder, builder);
    }
    if (own)
        add_names(scoring, own, builder);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    return new_case_list(scoring->package->import->arena, "needs", names);
}

static bool read_points(const Node *group, const char *key, Points *points)
{
    const char *text = package_text(group, key);
    return text && points_parse(text, points);
}

// Its folders that hold cases, in order.
static GPtrArray *subgroups_of(const Scoring *scoring, const char *folder)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < scoring->stems->len; i++) {
        const char *stem = scoring->stems->pdata[i];
        const char *end = is_in(scoring, i, folder) ? strchr(stem + strlen(folder) + 1, '/') : NULL;
        g_autofree char *inner = end ? g_strndup(stem, end - stem) : NULL;
        if (inner && !g_ptr_array_find_with_equal_func(groups, inner, g_str_equal, NULL))
            g_ptr_array_add(groups, g_steal_pointer(&inner));
    }
    return groups;
}

static void award_all_or_nothing(Scoring *scoring, const char *folder, Points points)
{
    for (guint i = 0; i < scoring->stems->len; i++)
        if (is_in(scoring, i, folder))
            case_at(scoring, i)->points = 0;
    Arena *arena = scoring->package->import->arena;
    char *name =
        arena_keep(arena, g_strconcat("all of ", folder + strlen(scoring->data) + 1, NULL), g_free);
    NewCase group = {name, .points = points, .hidden = true, .ignores_stdout = true};
    new_case_add_entry(arena, &group,
                       needs_of(scoring, package_group(scoring->package, folder), folder));
    g_array_append_val(scoring->cases, group);
}

// With `each`, that is what every case is worth. Otherwise they share `total`.
static void award_sum(Scoring *scoring, const char *folder, Points total, const Points *each)
{
    guint left = 0;
    for (guint i = 0; i < scoring->stems->len; i++)
        left += is_in(scoring, i, folder);
    const char *needs = needs_of(scoring, package_group(scoring->package, folder), NULL);
    for (guint i = 0; left > 0 && i < scoring->stems->len; i++) {
        if (!is_in(scoring, i, folder))
            continue;
        total -= case_at(scoring, i)->points = each ? *each : total / left;
        left--;
        new_case_add_entry(scoring->package->import->arena, case_at(scoring, i), needs);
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
    for (guint i = 0; i < subgroups->len; i++) {
        bool has_own = read_points(package_group(scoring->package, subgroups->pdata[i]),
                                   "max_score", &claimed);
        unclaimed -= has_own ? claimed : 0;
        sharers += !has_own;
    }
    // Folders without settings of their own are no groups.
    bool has_groups = false;
    for (guint i = 0; i < subgroups->len; i++)
        has_groups |= package_group(scoring->package, subgroups->pdata[i]) != NULL;
    if (!has_groups || scoring->is_legacy)
        award_sum(scoring, folder, points, scoring->is_legacy ? &points : NULL);
    for (guint i = 0; has_groups && i < subgroups->len; i++)
        award(scoring, subgroups->pdata[i],
              scoring->is_legacy ? points : MAX(unclaimed, 0) / MAX(sharers, 1), false);
}

static bool has_scores(Package *package, const Node *problem, const char *secret,
                       const GPtrArray *groups)
{
    bool found =
        g_strv_contains((const char *const *)package_words(package, node_get(problem, "type")),
                        "scoring") ||
        node_get(package_group(package, secret), "max_score");
    for (guint i = 0; i < groups->len; i++)
        found |= node_get(package_group(package, groups->pdata[i]), "max_score") != NULL;
    return found;
}

void kattis_award_points(Package *package, GArray *cases, const GPtrArray *stems)
{
    const Node *problem = package_file(package, package->folder, "problem.yaml");
    g_autofree char *data = g_build_filename(package->folder, "data", NULL);
    g_autofree char *sample = g_build_filename(data, "sample", NULL);
    g_autofree char *secret = g_build_filename(data, "secret", NULL);
    Scoring scoring = {package, cases, stems, data, .is_legacy = true};
    g_autoptr(GPtrArray) groups = subgroups_of(&scoring, secret);
    g_ptr_array_add(groups, g_strdup(secret));
    scoring.is_legacy =
        g_str_has_prefix(package_text(problem, "problem_format_version") ?: "legacy", "legacy");
    for (guint i = 0; i < groups->len; i++)
        scoring.is_legacy &= !package_file(package, groups->pdata[i], "test_group.yaml");

    award_sum(&scoring, sample, 0, &(Points){0});
    Points points = scoring.is_legacy ? POINTS_ONE : USUAL_TOTAL;
    read_points(package_group(package, data), "accept_score", &points);
    if (has_scores(package, problem, secret, groups))
        award(&scoring, secret, points, true);
    else
        import_leave_out(package->import,
                         "On Kattis this problem is all or nothing. Here each secret "
                         "case has its own points, and the samples have none.");
}
