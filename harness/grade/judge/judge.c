#include "grade/judge/judge.h"

#include "base/text.h"
#include "grade/build/memory_checks.h"
#include "grade/compare/compare.h"
#include "grade/compare/contains.h"
#include "grade/judge/checker.h"
#include "grade/judge/memory_report.h"
#include "grade/judge/unit_test.h"
#include "grade/launch/launch.h"

#include <math.h>

enum {
    QUOTED_BYTES_MAX = 100,
};

void judgement_clear(Judgement *judgement)
{
    g_free(judgement->message);
    g_free(judgement->staff_note);
    g_free(judgement->details);
    *judgement = (Judgement){0};
}

static void compare(const Case *test, const Expectation *expected, GBytes *actual,
                    Judgement *judgement)
{
    if (judgement->verdict != VERDICT_PASS || !expected)
        return;
    if (actual && compare_matches(expectation_rules(test, expected), slice_of_bytes(expected->text),
                                  slice_of_bytes(actual)))
        return;
    judgement->verdict = VERDICT_WRONG_OUTPUT;
    judgement->mismatch = expected;
    judgement->actual = actual;
}

static void look_for_texts(const Case *test, const Outcome *outcome, Judgement *judgement)
{
    GStrv texts = test->checks.contains;
    size_t found =
        texts ? contains_count(test->checks.compare, texts, slice_of_bytes(outcome->output)) : 0;
    if (judgement->verdict != VERDICT_PASS || !texts || !texts[found])
        return;
    g_autofree char *missing =
        text_from_bytes(slice_trim(slice_of_string(texts[found])), QUOTED_BYTES_MAX);
    g_autofree char *before =
        found ? text_from_bytes(slice_trim(slice_of_string(texts[found - 1])), QUOTED_BYTES_MAX)
              : NULL;
    judgement->verdict = VERDICT_WRONG_OUTPUT;
    g_free(judgement->message);
    judgement->message =
        before ? g_strdup_printf("The output should hold `%s` after `%s`, but does not.", missing,
                                 before)
               : g_strdup_printf("The output should hold `%s`, but does not.", missing);
}

// All that counts besides a checker's or an interactor's word.
static void check_the_rest(const Case *test, const Outcome *outcome, Judgement *judgement)
{
    const Checks *checks = &test->checks;
    if (!checks->checker && !checks->interactor)
        compare(test, checks->expect, outcome->output, judgement);
    look_for_texts(test, outcome, judgement);
    for (guint i = 0; checks->output_files && i < checks->output_files->len; i++) {
        const Expectation *expected = checks->output_files->pdata[i];
        compare(test, expected, fileset_get(outcome->files, expected->name), judgement);
    }
    compare(test, checks->expect_stderr, outcome->errors, judgement);
    if (judgement->verdict == VERDICT_PASS && checks->exit_code != EXIT_CODE_ANY &&
        outcome->exit_code != checks->exit_code)
        judgement->verdict = VERDICT_WRONG_EXIT;
}

bool judge_run(Judge *judge, const Case *test, const Outcome *outcome, Judgement *judgement,
               GError **error)
{
    static const Verdict verdicts[] = {
        [END_EXIT] = VERDICT_PASS,
        [END_CRASH] = VERDICT_CRASH,
        [END_NOT_FOUND] = VERDICT_CRASH,
        [END_NOT_STARTED] = VERDICT_CRASH,
        [END_CPU_LIMIT] = VERDICT_TIMEOUT,
        [END_WALL_LIMIT] = VERDICT_TIMEOUT,
        [END_MEMORY_LIMIT] = VERDICT_MEMORY_LIMIT,
        [END_OUTPUT_LIMIT] = VERDICT_OUTPUT_LIMIT,
        [END_FILE_LIMIT] = VERDICT_OUTPUT_LIMIT,
    };
    const Checks *checks = &test->checks;
    *judgement = (Judgement){.verdict = verdicts[outcome->end]};
    bool checks_memory =
        checks->memory_check || (test->build && memory_checks_are_asked_for(test->build));
    if (checks_memory && memory_report_is_in(outcome))
        judgement->verdict = VERDICT_MEMORY_ERROR;
    if (checks->interactor && !interactor_judge(judge, test, outcome, judgement, error))
        return false;
    if (judgement->verdict == VERDICT_PASS && checks->unit_test)
        unit_test_judge(test, outcome, judgement);
    if (judgement->verdict == VERDICT_PASS && checks->checker &&
        !checker_judge(judge, test, outcome->output, judgement, error))
        return false;
    if (judgement->verdict != VERDICT_PASS)
        return true;
    check_the_rest(test, outcome, judgement);
    if (judgement->verdict == VERDICT_PASS && judgement->is_partial)
        judgement->verdict = VERDICT_PARTIAL;
    return true;
}

Points judgement_points(const Judgement *judgement, const Case *test)
{
    if (judgement->verdict == VERDICT_PARTIAL)
        return (Points)llround(judgement->share * (double)test->worth.points);
    return judgement->verdict == VERDICT_PASS ? test->worth.points : 0;
}

Outcome *judge_run_program(Judge *judge, const Program *program, const Case *test, GError **error)
{
    return test->checks.interactor ? interactor_run(judge, program, test, error)
                                   : program_run(judge->runner, program, test, error);
}
