#include "grade/grade.h"

#include "base/text.h"
#include "compile/host_check.h"
#include "explain/explain.h"

enum {
    ERROR_BYTES_MAX = 2000,
};

static Result *start_result(const Suite *suite, const Submission *submission)
{
    Result *result = result_new();
    result->suite = text_label(suite->name);
    result->suite_sha256 = g_strdup(suite->sha256);
    result->submission = g_strdup(submission->label);
    result->submission_sha256 = g_strdup(fileset_sha256(submission->files));
    for (guint i = 0; submission->notes && i < submission->notes->len; i++)
        g_ptr_array_add(result->notes, g_strdup(submission->notes->pdata[i]));
    return result;
}

static bool is_chosen(const Case *test, const GradeOptions *options)
{
    return !options->only_cases ||
           g_strv_contains((const char *const *)options->only_cases, test->name);
}

static CaseResult *add_case(Result *result, const Case *test, Verdict verdict)
{
    CaseResult *graded = g_new(CaseResult, 1);
    *graded = (CaseResult){
        .name = text_label(test->name),
        .hidden = test->worth.hidden,
        .verdict = verdict,
        .score = verdict == VERDICT_PASS ? test->worth.points : 0,
        .max_score = test->worth.points,
    };
    g_ptr_array_add(result->cases, graded);
    return graded;
}

static void give_all(Result *result, const GPtrArray *cases, const GradeOptions *options,
                     Verdict verdict)
{
    for (guint i = 0; i < cases->len; i++)
        if (is_chosen(cases->pdata[i], options))
            add_case(result, cases->pdata[i], verdict);
}

static bool is_explained(const Case *test, const GradeOptions *options)
{
    return options->explained >= (test->worth.hidden ? EXPLAIN_ALL_CASES : EXPLAIN_PUBLIC_CASES);
}

// The whole job: build, then run, judge and explain each case. result/ledger.h adds up the score.
static bool grade_program(Result *result, Grader *grader, const Submission *submission,
                          const GradeOptions *options, GError **error)
{
    const Suite *suite = grader->suite;
    Runner *runner = grader->runner;
    g_auto(Choice) choice = {0};
    if (!grader_choose(grader, submission, &choice, error))
        return false;
    choice_report(&choice, result);
    const Program *program = choice.program;
    if (program->problem) {
        result->build_message = g_strdup(program->problem);
        result->build_diagnosis = g_strdup(program->diagnosis);
        bool is_empty = program->recipe->kind == RECIPE_NOTHING;
        give_all(result, suite->cases, options,
                 is_empty ? VERDICT_NO_SUBMISSION : VERDICT_BUILD_FAILED);
        return true;
    }

    g_auto(Explainer) explainer = {.check_command = options->check_command};
    bool any_failed = false;
    for (guint i = 0; i < suite->cases->len; i++) {
        const Case *test = suite->cases->pdata[i];
        if (!is_chosen(test, options))
            continue;
        bool has_passed = g_hash_table_contains(choice.passed, test);
        g_autoptr(Outcome) outcome = has_passed ? NULL : program_run(runner, program, test, error);
        g_auto(Judgement) judgement = {VERDICT_PASS};
        if (!has_passed &&
            (!outcome || !judge_run(&grader->judge, test, outcome, &judgement, error)))
            return false;
        CaseResult *graded = add_case(result, test, judgement.verdict);
        if (judgement.verdict == VERDICT_ERROR && !result->error)
            result->error = g_strdup_printf("the checker of case %s is broken", graded->name);
        if (judgement.verdict != VERDICT_PASS && is_explained(test, options))
            graded->failure = explain(
                &explainer, &(FailedCase){&grader->judge, program, test, outcome, &judgement});
        any_failed |= judgement.verdict != VERDICT_PASS;
        if (options->on_case)
            options->on_case(result);
    }
    if (any_failed && !host_check_locale(runner, program, error))
        return false;
    if (any_failed && options->explained != EXPLAIN_NOTHING)
        program_add_warnings(runner, program, result->warnings);
    return grader_apply_rules(grader, program, result->findings, error);
}

Result *grade_submission(Grader *grader, const Submission *submission, const GradeOptions *options,
                         GError **error)
{
    g_autoptr(Result) result = start_result(grader->suite, submission);
    if (submission->problem) {
        result->build_message = g_strdup(submission->problem);
        give_all(result, grader->suite->cases, options, VERDICT_NO_SUBMISSION);
    } else if (!grade_program(result, grader, submission, options, error)) {
        return NULL;
    }
    give_all(result, grader->suite->withheld, options, VERDICT_NOT_RUN);
    return g_steal_pointer(&result);
}

Result *grade_without_score(const Suite *suite, const Submission *submission, const GError *cause)
{
    Result *result = start_result(suite, submission);
    result->error = text_from_bytes(slice_of_string(cause->message), ERROR_BYTES_MAX);
    result->fault = error_fault(cause);
    give_all(result, suite->cases, &(GradeOptions){0}, VERDICT_ERROR);
    return result;
}
