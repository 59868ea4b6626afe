#include "grade/grader.h"

#include "grade/launch/launch.h"

Grader grader_for(const Suite *suite, Runner *runner)
{
    GHashTable *checkers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)program_free);
    return (Grader){suite,
                    runner,
                    {runner, checkers},
                    g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)program_free)};
}

void grader_clear(Grader *grader)
{
    g_hash_table_unref(grader->judge.checkers);
    g_hash_table_unref(grader->references);
}

static Program *build(Grader *grader, const BuildSettings *settings, const Submission *submission,
                      GError **error)
{
    g_auto(Choice) choice = {0};
    Candidates candidates = {grader->suite, settings, submission->files,
                             .named = submission->program};
    return choose_program(&grader->judge, &candidates, &choice, error)
               ? g_steal_pointer(&choice.program)
               : NULL;
}

Program *grader_build(Grader *grader, const Submission *submission, GError **error)
{
    return build(grader, &grader->suite->build, submission, error);
}

static Program *build_reference(Grader *grader, const BuildSettings *settings, GError **error)
{
    const Suite *suite = grader->suite;
    if (!suite->reference) {
        fail(error, FAULT_CALLER,
             "%s: the suite names no reference; add `reference:` with the path of your solution",
             suite->path);
        return NULL;
    }
    g_autoptr(Submission) files = submission_load((char *[]){suite->reference, NULL}, NULL, error);
    g_autoptr(Program) reference = files ? build(grader, settings, files, error) : NULL;
    if (!reference)
        return NULL;
    const char *problem = files->problem ? files->problem : reference->problem;
    if (problem) {
        fail(error, FAULT_CALLER, "the reference %s does not build:\n%s", suite->reference,
             problem);
        return NULL;
    }
    return g_steal_pointer(&reference);
}

const Program *grader_reference(Grader *grader, const BuildSettings *settings, GError **error)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, grader->references);
    for (void *known, *program; g_hash_table_iter_next(&each, &known, &program);)
        if (builds_are_equal(known, settings))
            return program;
    Program *reference = build_reference(grader, settings, error);
    if (reference)
        g_hash_table_insert(grader->references, (void *)settings, reference);
    return reference;
}

static bool has_reference(const Suite *suite)
{
    return suite->reference && g_file_test(suite->reference, G_FILE_TEST_EXISTS);
}

// Students read these errors too.
static const Program *reference_in_public(Grader *grader, const BuildSettings *settings,
                                          GError **error)
{
    g_autoptr(GError) cause = NULL;
    const Program *reference = grader_reference(grader, settings, &cause);
    if (cause && error_fault(cause) == FAULT_CALLER)
        fail(error, FAULT_CALLER,
             "the reference does not build with the suite's build.files and calls either; `pegmark "
             "verify` "
             "says why");
    else if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    return reference;
}

bool grader_check_build(Grader *grader, const Program *failed, GError **error)
{
    return failed->recipe->problem ||
           (fileset_count(failed->settings->files) == 0 && !failed->settings->calls) ||
           !has_reference(grader->suite) || reference_in_public(grader, failed->settings, error);
}

bool grader_check_test(Grader *grader, const Case *test, const Cause *cause, GError **error)
{
    CauseKind kind = cause->kind;
    if (kind != CAUSE_TEST_NOT_RUN && kind != CAUSE_TEST_NOT_STARTED &&
        kind != CAUSE_TEST_SKIPPED && kind != CAUSE_EXCEPTION_IN_TEST)
        return true;
    g_auto(Judgement) judgement = {0};
    if (has_reference(grader->suite)) {
        const Program *reference = reference_in_public(grader, test->build, error);
        g_autoptr(Outcome) outcome =
            reference ? program_run(grader->runner, reference, test, error) : NULL;
        if (!outcome || !judge_run(&grader->judge, test, outcome, &judgement, error))
            return false;
    }
    g_autofree char *place = place_format(test->place);
    if (has_reference(grader->suite) ? judgement.cause.kind != kind : kind != CAUSE_TEST_NOT_RUN)
        return true;
    return fail(error, FAULT_CALLER,
                kind == CAUSE_TEST_NOT_RUN
                    ? "%s: %s does not run the `test` of this case; correct its name"
                    : "%s: %s cannot finish the `test` of this case with the reference either; "
                      "`pegmark verify` says why",
                place, test->build->framework->title);
}
