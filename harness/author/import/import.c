#include "author/import/import.h"

#include "author/case_warnings.h"
#include "author/import/importer.h"
#include "base/text.h"

static Importer *const importers[] = {import_classroom, import_vpl, import_run_files, import_pairs};

void import_read(Import *import, const char *path)
{
    Arena *arena = import->arena;
    import->cases = arena_keep(arena, g_array_new(FALSE, FALSE, sizeof(NewCase)),
                               (GDestroyNotify)g_array_unref);
    import->names = arena_keep(arena, g_hash_table_new(g_str_hash, g_str_equal),
                               (GDestroyNotify)g_hash_table_unref);
    import->left_out = arena_array(arena);
    for (size_t i = 0; i < G_N_ELEMENTS(importers) && !importers[i](import, path); i++)
        continue;
    if (import->error || import->cases->len > 0)
        return;
    g_autofree char *label = text_label(path);
    g_autofree char *why = text_label(import->left_out->len > 0 ? import->left_out->pdata[0] : "");
    fail(&import->error, FAULT_CALLER,
         "%s holds no cases; name an autograding.json, a vpl_evaluate.cases, or a folder of "
         "NAME.in or NAME.run with their answers%s%s",
         label, *why ? "\n" : "", why);
}

static bool try_case(Reference *reference, const Case *test, Summary *summary, GError **error)
{
    g_autoptr(Outcome) outcome = reference_run(reference, test, error);
    g_auto(Assessment) assessment = {0};
    if (!outcome || !reference_assess(reference, test, outcome, &assessment, error))
        return false;
    if (assessment.reason)
        remark_reference_fails(summary, reference, test, outcome, &assessment);
    return true;
}

// The cases are in the suite by now, so whatever goes wrong is only a finding.
static void try_reference(const char *suite_path, Runner *runner, const GArray *cases,
                          Summary *summary)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(Suite) suite = suite_load(suite_path, SUITE_FOR_RECORDING, &cause);
    g_autoptr(Reference) reference =
        suite && suite->reference ? reference_new(suite, runner) : NULL;
    guint findings = summary->findings->len;
    for (guint i = 0; reference && !cause && i < cases->len; i++) {
        const NewCase *added = &g_array_index(cases, NewCase, i);
        const Case *test = cases_find(suite->cases, added->name);
        if (test && added->has_answers)
            try_case(reference, test, summary, &cause);
    }
    if (cause)
        summary_add_finding(summary, "reference-not-built", NULL,
                            "The cases were added, but could not be tried: %s", cause->message);
    else if (reference && summary->findings->len == findings)
        summary->closing = "The reference passes all the imported cases.";
}

Summary *import_tests(const char *suite_path, Runner *runner, const char *path,
                      const NewCase *model, bool are_points_given, GError **error)
{
    g_autoptr(Suite) suite = suite_load(suite_path, SUITE_FOR_RECORDING, error);
    if (!suite)
        return NULL;
    g_autoptr(Arena) arena = arena_new();
    Import import = {arena, suite, runner, model, .are_points_given = are_points_given};
    import_read(&import, path);
    if (import.error) {
        g_propagate_error(error, import.error);
        return NULL;
    }
    Summary *summary = add_cases(suite_path, runner, import.cases, error);
    for (guint i = 0; summary && i < import.left_out->len; i++)
        summary_add_finding(summary, "left-out", NULL, "%s", (char *)import.left_out->pdata[i]);
    if (summary)
        try_reference(suite_path, runner, import.cases, summary);
    return summary;
}
