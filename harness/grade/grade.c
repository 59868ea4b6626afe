#include "grade/grade.h"

#include "base/digest.h"
#include "base/text.h"

enum {
    ERROR_BYTES_MAX = 2000,
};

static Result *start_result(const Suite *suite, const Submission *submission)
{
    Result *result = result_new();
    result->suite = text_label(suite->name);
    result->suite_sha256 = g_strdup(suite->sha256);
    result->submission = g_strdup(submission->label);
    GChecksum *digest = digest_new();
    fileset_digest(submission->files, digest);
    result->submission_sha256 = digest_finish(digest);
    for (guint i = 0; submission->notes && i < submission->notes->len; i++)
        g_ptr_array_add(result->notes, g_strdup(submission->notes->pdata[i]));
    return result;
}

static bool is_chosen(const char *name, const GradeOptions *options)
{
    return !options->only_cases || g_strv_contains((const char *const *)options->only_cases, name);
}

static CaseResult *add_case(Result *result, const char *name, bool hidden, Points points,
                            Verdict verdict)
{
    CaseResult *graded = g_new(CaseResult, 1);
    *graded = (CaseResult){
        .name = text_label(name),
        .hidden = hidden,
        .verdict = verdict,
        .score = verdict == VERDICT_PASS ? points : 0,
        .max_score = points,
    };
    g_ptr_array_add(result->cases, graded);
    return graded;
}

static void give_all(Result *result, const Suite *suite, const GradeOptions *options,
                     Verdict verdict)
{
    for (guint i = 0; i < suite->cases->len; i++) {
        const Case *test = suite->cases->pdata[i];
        if (is_chosen(test->name, options))
            add_case(result, test->name, test->hidden, test->points, verdict);
    }
}

static void add_withheld(Result *result, const Suite *suite, const GradeOptions *options)
{
    for (guint i = 0; i < suite->withheld->len; i++) {
        const WithheldCase *test = suite->withheld->pdata[i];
        if (is_chosen(test->name, options))
            add_case(result, test->name, test->hidden, test->points, VERDICT_NOT_RUN);
    }
}

// Each failure is explained at once, so that only one run's output is ever held.
static bool grade_case(Result *result, FailedCase context, const GradeOptions *options,
                       GError **error)
{
    const Case *test = context.test;
    g_autoptr(Outcome) outcome = grader_run(context.grader, context.program, test, error);
    if (!outcome)
        context.grader->unstored = test;
    g_auto(Judgement) judgement = {0};
    if (!outcome || !judge(context.grader, test, outcome, &judgement, error))
        return false;
    CaseResult *graded =
        add_case(result, test->name, test->hidden, test->points, judgement.verdict);
    if (judgement.verdict == VERDICT_ERROR && !result->error)
        result->error = g_strdup_printf("the checker of case %s is broken", graded->name);

    context.outcome = outcome;
    context.judgement = &judgement;
    return judgement.verdict == VERDICT_PASS || !options->explain ||
           options->explain(options->explain_state, &context, &graded->failure, error);
}

// A new case is missing for the whole class, which is quicker to find out before the other cases
// are judged and explained.
static bool check_likely_gap(const Grader *grader, Program *program, const GradeOptions *options,
                             GError **error)
{
    if (grader->workshop.mode != WORK_FROM_STORE || !grader->unstored || options->only_cases)
        return true;
    g_autoptr(Outcome) outcome = grader_run(grader, program, grader->unstored, error);
    return outcome != NULL;
}

static bool grade_program(Result *result, Grader *grader, const Submission *submission,
                          const GradeOptions *options, GError **error)
{
    const Suite *suite = grader->suite;
    g_autoptr(Program) program = grader_build(grader, submission, error);
    if (!program)
        return false;
    result->compiler = g_strdup(program_compiler(program));
    result->build_message = g_strdup(program_problem(program));
    if (program_recipe(program)->note)
        g_ptr_array_add(result->notes, g_strdup(program_recipe(program)->note));
    if (result->build_message) {
        bool is_empty = program_recipe(program)->kind == RECIPE_NOTHING;
        give_all(result, suite, options, is_empty ? VERDICT_NO_SUBMISSION : VERDICT_BUILD_FAILED);
        return true;
    }

    if (!check_likely_gap(grader, program, options, error))
        return false;
    for (guint i = 0; i < suite->cases->len; i++) {
        FailedCase context = {grader, submission, program, suite->cases->pdata[i], NULL, NULL};
        if (is_chosen(context.test->name, options) && !grade_case(result, context, options, error))
            return false;
    }
    g_ptr_array_extend_and_steal(result->findings,
                                 rules_apply(suite->rules, program_declarations(program)));
    return true;
}

Result *grade_submission(Grader *grader, const Submission *submission, const GradeOptions *options,
                         GError **error)
{
    g_autoptr(Result) result = start_result(grader->suite, submission);
    if (submission->problem) {
        result->build_message = g_strdup(submission->problem);
        give_all(result, grader->suite, options, VERDICT_NO_SUBMISSION);
    } else if (!grade_program(result, grader, submission, options, error)) {
        return NULL;
    }
    add_withheld(result, grader->suite, options);
    return g_steal_pointer(&result);
}

Result *grade_without_score(const Suite *suite, const Submission *submission, const GError *cause)
{
    Result *result = start_result(suite, submission);
    result->error = text_from_bytes(slice_of_string(cause->message), ERROR_BYTES_MAX);
    give_all(result, suite, &(GradeOptions){0}, VERDICT_ERROR);
    return result;
}
