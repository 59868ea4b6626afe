#include "author/case_warnings.h"
#include "author/import/importer.h"
#include "base/text.h"

static const struct {
    Importer *importers[5]; // tried in turn
    const char *lack;
} kinds[] = {
    [IMPORT_OTHER_TOOL] = {{import_classroom, import_vpl, import_run_files, import_pairs},
                           "no cases; name an autograding.json, a vpl_evaluate.cases, or a folder "
                           "of NAME.in or NAME.run with their answers"},
    [IMPORT_CALLS] = {{import_calls}, "no call that the suite lacks; nothing was changed"},
    [IMPORT_TESTS] = {{import_unit_tests, import_doctests},
                      "no test that the suite lacks and the reference passes; nothing was changed"},
};

void import_read(Import *import, ImportKind kind, const char *path)
{
    Arena *arena = import->arena;
    import->cases = arena_keep(arena, g_array_new(FALSE, FALSE, sizeof(NewCase)),
                               (GDestroyNotify)g_array_unref);
    import->names = arena_table(arena);
    import->numbers = arena_table(arena);
    import->left_out = arena_array(arena);
    // Another tool's names are kept, so that importing its tests twice is refused.
    FOR_EACH (const Case *, test, kind == IMPORT_OTHER_TOOL ? NULL : import->suite->cases)
        g_hash_table_add(import->names, test->name);
    for (Importer *const *read = kinds[kind].importers; *read && !(*read)(import, path); read++)
        continue;
    g_autofree char *label = text_label(path);
    const char *why = import->left_out->pdata[0];
    if (!import->error && import->cases->len == 0)
        fail(&import->error, FAULT_CALLER, "%s holds %s%s%s", label, kinds[kind].lack,
             why ? "\n" : "", why ?: "");
}

// The cases are in the suite by now, so whatever goes wrong is only a finding.
static void try_reference(Summary *summary, const Suite *suite, Runner *runner, const GArray *cases)
{
    g_autoptr(GError) cause = NULL;
    Reference *reference = reference_new(summary, suite, runner);
    guint findings = summary->findings->len;
    for (guint i = 0; !cause && i < cases->len; i++) {
        const NewCase *added = &g_array_index(cases, NewCase, i);
        const Case *test = cases_find(suite->cases, added->name);
        Assessment assessment;
        g_autoptr(Outcome) outcome =
            added->has_answers ? reference_try(reference, test, &assessment, &cause) : NULL;
        if (outcome && assessment.reason)
            warn_that_reference_fails(reference, test, outcome, &assessment);
    }
    if (cause)
        summary_add_finding(summary, "reference-not-built", NULL,
                            "The cases were added, but could not be tried: %s", cause->message);
    else if (summary->findings->len == findings)
        summary->closing = "The reference passes all the imported cases.";
}

Summary *import_cases(const char *suite_path, Runner *runner, ImportKind kind, const char *path,
                      const NewCase *model, GError **error)
{
    g_autoptr(Summary) summary = summary_new();
    Revision *revision = revision_open(summary, suite_path, runner, error);
    if (!revision)
        return NULL;
    Import import = {summary->arena, revision->suite, revision->reference, .model = model};
    import_read(&import, kind, path);
    if (import.error || !add_to_revision(revision, import.cases, &import.error)) {
        g_propagate_error(error, import.error);
        return NULL;
    }
    FOR_EACH (const char *, sentence, import.left_out)
        summary_add_finding(summary, "left-out", NULL, "%s", sentence);
    if (kind == IMPORT_OTHER_TOOL && revision->suite->reference)
        try_reference(summary, revision->suite, runner, import.cases);
    return g_steal_pointer(&summary);
}
