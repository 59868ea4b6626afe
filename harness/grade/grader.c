#include "grade/grader.h"

Grader grader_for(const Suite *suite, Runner *runner)
{
    GHashTable *checkers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)program_free);
    return (Grader){suite, runner, .judge = {runner, checkers}};
}

void grader_clear(Grader *grader)
{
    g_hash_table_unref(grader->judge.checkers);
}

static bool choose(Grader *grader, const Submission *submission, Choice *choice, GError **error)
{
    const Suite *suite = grader->suite;
    const char *const flags[] = {suite->rules->len > 0 ? "-g" : NULL, NULL};
    return choose_program(&grader->judge, submission->files, &suite->build, flags, suite->cases,
                          choice, error);
}

bool grader_choose(Grader *grader, const Submission *submission, Choice *choice, GError **error)
{
    const Suite *suite = grader->suite;
    if (!choose(grader, submission, choice, error))
        return false;
    const Program *program = choice->program;
    if (!program->problem || program->recipe->problem || fileset_count(suite->build.files) == 0 ||
        grader->reference_builds || !suite->reference ||
        !g_file_test(suite->reference, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(Program) reference = grader_build_reference(grader, error);
    return grader->reference_builds = reference != NULL;
}

Program *grader_build(Grader *grader, const Submission *submission, GError **error)
{
    g_auto(Choice) choice = {0};
    return choose(grader, submission, &choice, error) ? g_steal_pointer(&choice.program) : NULL;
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
    const char *problem = files->problem ? files->problem : reference->problem;
    if (problem) {
        fail(error, FAULT_CALLER, "the reference %s does not build:\n%s", suite->reference,
             problem);
        return NULL;
    }
    return g_steal_pointer(&reference);
}

bool grader_apply_rules(Grader *grader, const Program *program, GPtrArray *findings, GError **error)
{
    const GPtrArray *rules = grader->suite->rules;
    g_autoptr(Outcome) read = NULL;
    Command reading = {.argv = (const char *[]){RULES_READER, NULL},
                       .program = program->files,
                       .files = program->recipe->own_files};
    if (rules->len > 0 && program_is_native(program) &&
        !(read = runner_require(grader->runner, &reading, error)))
        return false;
    g_ptr_array_extend_and_steal(findings, rules_apply(rules, read ? read->output : NULL));
    return true;
}
