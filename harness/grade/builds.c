#include "grade/builds.h"

static void choice_free(void *choice)
{
    choice_clear(choice);
    g_free(choice);
}

const Choice *builds_find(const GPtrArray *choices, const Case *test)
{
    for (guint i = 0; i < choices->len; i++)
        if (((const Choice *)choices->pdata[i])->program->settings == test->build)
            return choices->pdata[i];
    return NULL;
}

const Program *builds_first_program(const GPtrArray *choices)
{
    for (guint i = 0; i < choices->len; i++)
        if (!((const Choice *)choices->pdata[i])->program->problem)
            return ((const Choice *)choices->pdata[i])->program;
    return NULL;
}

// Where every message is secret, the student's files alone may show their mistake.
static bool report_failure(Grader *grader, const Submission *submission, const Program *first,
                           Result *result, GError **error)
{
    bool is_secret = first->settings->is_secret && !first->recipe->problem;
    g_autoptr(Program) alone = is_secret ? grader_build(grader, submission, error) : NULL;
    const Program *shown = is_secret ? alone : first;
    if (!shown)
        return false;
    bool tells = shown->problem && !(is_secret && g_str_equal(shown->problem, RECIPE_NO_MAIN));
    result->build_message =
        g_strdup(tells ? shown->problem
                       : "It does not build with the files of the hidden cases. Check that its "
                         "names and types are those that the assignment asks for.");
    result->build_diagnosis = tells ? g_strdup(shown->diagnosis) : NULL;
    return true;
}

GPtrArray *builds_make(Grader *grader, const Submission *submission, const GPtrArray *cases,
                       Result *result, GError **error)
{
    g_autoptr(GPtrArray) choices = g_ptr_array_new_with_free_func(choice_free);
    for (int is_secret = 0; is_secret <= 1; is_secret++) {
        for (guint i = 0; i < cases->len; i++) {
            const Case *test = cases->pdata[i];
            if (test->build->is_secret != is_secret || case_is_group(test) ||
                builds_find(choices, test))
                continue;
            Choice *choice = g_new0(Choice, 1);
            g_ptr_array_add(choices, choice);
            Candidates candidates = {grader->suite, test->build, submission->files,
                                     result->set_aside};
            if (!choose_program(&grader->judge, &candidates, choice, error) ||
                (choice->program->problem && !grader_check_build(grader, choice->program, error)))
                return NULL;
            choice_report(choice, result);
        }
    }
    if (choices->len > 0 && !builds_first_program(choices) &&
        !report_failure(grader, submission, ((Choice *)choices->pdata[0])->program, result, error))
        return NULL;
    return g_steal_pointer(&choices);
}
