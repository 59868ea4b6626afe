#include "grade/grade.h"

#include "base/text.h"
#include "grade/build/build_diagnosis.h"
#include "grade/build/partial.h"
#include "grade/build/warnings.h"
#include "grade/builds.h"
#include "grade/explain/explain.h"
#include "grade/launch/host_check.h"
#include "grade/rule_check.h"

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

// The cases that were asked for, with all that they need.
static GPtrArray *chosen_cases(const GPtrArray *cases, const GradeOptions *options)
{
    g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);
    for (guint i = cases->len; i-- > 0;) {
        const Case *test = cases->pdata[i];
        if (!options->only_cases ||
            g_strv_contains((const char *const *)options->only_cases, test->name))
            g_hash_table_add(needed, (void *)test);
        for (guint j = 0;
             test->worth.needs && j < test->worth.needs->len && g_hash_table_contains(needed, test);
             j++)
            g_hash_table_add(needed, test->worth.needs->pdata[j]);
    }
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < cases->len; i++)
        if (g_hash_table_contains(needed, cases->pdata[i]))
            g_ptr_array_add(chosen, cases->pdata[i]);
    return chosen;
}

static CaseResult *add_case(Result *result, const Case *test, Verdict verdict)
{
    CaseResult *graded = g_new(CaseResult, 1);
    *graded = (CaseResult){
        .name = text_label(test->name),
        .hidden = test->worth.hidden,
        .extra_credit = test->worth.extra_credit,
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
    g_autoptr(GPtrArray) chosen = chosen_cases(cases, options);
    for (guint i = 0; i < chosen->len; i++)
        add_case(result, chosen->pdata[i], verdict);
}

// One submission while it is being graded.
typedef struct {
    Grader *grader;
    const GradeOptions *options;
    Result *result;
    Explainer explainer;
    GHashTable *passed;     // the set of the Cases that it has passed
    const Program *failed;  // the first of its programs that has failed a case
    const Program *suspect; // ...and in more than its wording
} GradingPass;

static bool is_explained(const GradingPass *pass, const Case *test)
{
    return pass->options->explained >=
           (test->worth.hidden ? EXPLAIN_ALL_CASES : EXPLAIN_PUBLIC_CASES);
}

// Their names, borrowed.
static GPtrArray *unmet_needs(const GradingPass *pass, const Case *test)
{
    GPtrArray *unmet = g_ptr_array_new();
    for (guint i = 0; test->worth.needs && i < test->worth.needs->len; i++)
        if (!g_hash_table_contains(pass->passed, test->worth.needs->pdata[i]))
            g_ptr_array_add(unmet, ((const Case *)test->worth.needs->pdata[i])->name);
    return unmet;
}

static void block(GradingPass *pass, const Case *test, const GPtrArray *unmet)
{
    CaseResult *graded = add_case(pass->result, test, VERDICT_BLOCKED);
    if (is_explained(pass, test))
        graded->failure = explain_unrun(&pass->explainer, test,
                                        (Cause){CAUSE_BLOCKED, .subject = text_list(unmet)});
}

static void fail_to_build(GradingPass *pass, const Program *program, const Case *test)
{
    bool is_empty = program->recipe->kind == RECIPE_NOTHING;
    CaseResult *graded =
        add_case(pass->result, test, is_empty ? VERDICT_NO_SUBMISSION : VERDICT_BUILD_FAILED);
    bool is_told_already = pass->result->build_message && !program->settings->is_secret;
    if (is_told_already || is_empty || !is_explained(pass, test))
        return;
    // A recipe's problem, such as a missing file, comes before any compiler.
    const char *mistake = program->diagnosis ?: program->recipe->problem;
    graded->failure = explain_unrun(
        &pass->explainer, test,
        mistake ? (Cause){CAUSE_BUILD_MISTAKE, .subject = g_strdup(mistake),
                          .place = g_strdup(program->place)}
                : (Cause){CAUSE_BUILD_ERROR, .subject = build_first_error(program->problem)});
    graded->failure->details = program->recipe->problem ? NULL : g_strdup(program->problem);
    graded->failure->details_title = "The compiler";
}

static bool run_case(GradingPass *pass, const Choice *choice, const Case *test, GError **error)
{
    const Program *program = choice->program;
    Judge *judge = &pass->grader->judge;
    g_autoptr(Outcome) outcome = judge_run_program(judge, program, test, error);
    g_auto(Judgement) judgement = {0};
    if (!outcome || !judge_run(judge, test, outcome, &judgement, error) ||
        !grader_check_test(pass->grader, test, &judgement.cause, error))
        return false;
    if (choice->with_errors && judgement.verdict != VERDICT_PASS &&
        partial_is_lacking_for(program, test)) {
        fail_to_build(pass, choice->with_errors, test);
        return true;
    }
    CaseResult *graded = add_case(pass->result, test, judgement.verdict);
    graded->score = judgement_points(&judgement, test);
    if (judgement.verdict == VERDICT_PASS)
        return true;
    pass->failed = pass->failed ?: program;
    if (judgement.verdict == VERDICT_ERROR && !pass->result->error)
        pass->result->error =
            g_strdup_printf("the %s of case %s is broken",
                            test->checks.checker ? "checker" : "interactor", graded->name);
    if (is_explained(pass, test))
        graded->failure =
            explain(&pass->explainer, &(FailedCase){judge, program, test, outcome, &judgement});
    if (!pass->suspect && pass->options->explained != EXPLAIN_NOTHING &&
        !explain_is_only_wording(graded->failure, &judgement))
        pass->suspect = program;
    return true;
}

// The whole job: build, then run, judge and explain each case. grade/result/ledger.h adds up the
// score.
static bool grade_cases(GradingPass *pass, const Submission *submission, GError **error)
{
    Grader *grader = pass->grader;
    Result *result = pass->result;
    g_autoptr(GPtrArray) cases = chosen_cases(grader->suite->cases, pass->options);
    bool is_for_staff = pass->options->explained == EXPLAIN_ALL_CASES;
    g_autoptr(GPtrArray) choices =
        builds_make(grader, submission, cases, is_for_staff, result, error);
    if (!choices)
        return false;

    for (guint i = 0; i < cases->len; i++) {
        const Case *test = cases->pdata[i];
        const Choice *choice = case_is_group(test) ? NULL : builds_find(choices, test);
        g_autoptr(GPtrArray) unmet = unmet_needs(pass, test);
        if (result->build_message)
            fail_to_build(pass, (choice ?: (const Choice *)choices->pdata[0])->program, test);
        else if (unmet->len > 0)
            block(pass, test, unmet);
        else if (!choice || g_hash_table_contains(choice->passed, test))
            add_case(result, test, VERDICT_PASS);
        else if (choice->program->problem)
            fail_to_build(pass, choice->program, test);
        else if (!run_case(pass, choice, test, error))
            return false;
        if (((const CaseResult *)result->cases->pdata[i])->verdict == VERDICT_PASS)
            g_hash_table_add(pass->passed, (void *)test);
        if (pass->options->on_case)
            pass->options->on_case(result);
    }

    builds_note_doubt(grader, choices, cases, result);
    if (pass->failed && !host_check_locale(grader->runner, pass->failed, error))
        return false;
    if (pass->suspect)
        program_add_warnings(grader->runner, pass->suspect, result->warnings);
    else if (builds_first_program(choices))
        program_add_crash_warnings(grader->runner, builds_first_program(choices), result->warnings);
    g_autoptr(GPtrArray) programs = g_ptr_array_new();
    for (guint i = 0; i < choices->len; i++)
        g_ptr_array_add(programs, ((const Choice *)choices->pdata[i])->program);
    return rule_check_programs(grader->runner, grader->suite, programs, result->findings, error);
}

Result *grade_submission(Grader *grader, const Submission *submission, const GradeOptions *options,
                         GError **error)
{
    g_autoptr(Result) result = start_result(grader->suite, submission);
    g_autoptr(GHashTable) passed = g_hash_table_new(NULL, NULL);
    GradingPass pass = {
        grader, options, result, {.check_command = options->check_command}, .passed = passed};
    if (submission->problem) {
        result->build_message = g_strdup(submission->problem);
        give_all(result, grader->suite->cases, options, VERDICT_NO_SUBMISSION);
    } else if (!grade_cases(&pass, submission, error)) {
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
