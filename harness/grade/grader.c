#include "grade/grader.h"

#include "base/digest.h"

static char *key_of(const Case *test)
{
    GChecksum *digest = digest_new();
    digest_add(digest, slice_of_bytes(test->input));
    digest_add_strings(digest, test->args);
    fileset_digest(test->files, digest);
    for (guint i = 0; test->output_files && i < test->output_files->len; i++)
        digest_add_string(digest, ((const Expectation *)test->output_files->pdata[i])->name);
    return digest_finish(digest);
}

Grader *grader_new(const Suite *suite, Layers layers, const char *store)
{
    Grader *grader = g_new(Grader, 1);
    *grader = (Grader){
        .suite = suite,
        .workshop = {toolchain_new(layers), g_strdup(store), WORK_ALONE},
        .case_keys = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .checkers =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)program_close),
    };
    for (guint i = 0; store && i < suite->cases->len; i++)
        g_hash_table_insert(grader->case_keys, suite->cases->pdata[i],
                            key_of(suite->cases->pdata[i]));
    return grader;
}

void grader_free(Grader *grader)
{
    if (!grader)
        return;
    g_hash_table_unref(grader->checkers);
    g_hash_table_unref(grader->case_keys);
    toolchain_free(grader->workshop.toolchain);
    g_free(grader->workshop.store);
    g_free(grader);
}

Program *grader_build(Grader *grader, const Submission *submission, GError **error)
{
    const Suite *suite = grader->suite;
    ProgramSource source = {submission->files, &suite->build, NULL, suite->rules->len > 0};
    return program_open(&grader->workshop, &source, error);
}

Program *grader_build_reference(Grader *grader, GError **error)
{
    const Suite *suite = grader->suite;
    if (!suite->reference) {
        fail(error, FAULT_CALLER,
             "%s: the suite names no reference; add `reference:` with the path of your solution",
             suite->path);
        return NULL;
    }
    g_autoptr(Submission) files = submission_load((char *[]){suite->reference, NULL}, NULL, error);
    g_autoptr(Program) reference = files ? grader_build(grader, files, error) : NULL;
    if (!reference)
        return NULL;
    const char *problem = files->problem ? files->problem : program_problem(reference);
    if (problem) {
        fail(error, FAULT_CALLER, "the reference %s does not build:\n%s", suite->reference,
             problem);
        return NULL;
    }
    return g_steal_pointer(&reference);
}

Trial grader_trial(const Grader *grader, const Case *test)
{
    return (Trial){
        .input = test->input,
        .args = test->args,
        .files = test->files,
        .limits = test->limits,
        .key = g_hash_table_lookup(grader->case_keys, test),
    };
}

Outcome *grader_run(const Grader *grader, Program *program, const Case *test, GError **error)
{
    guint count = test->output_files ? test->output_files->len : 0;
    g_autofree const char **names = g_new0(const char *, count + 1);
    for (guint i = 0; i < count; i++)
        names[i] = ((const Expectation *)test->output_files->pdata[i])->name;
    Trial trial = grader_trial(grader, test);
    trial.collect = names;
    return program_run(program, &trial, error);
}
