#include "judge/judge.h"

#include "compare/compare.h"
#include "judge/checker.h"

void judgement_clear(Judgement *judgement)
{
    g_free(judgement->message);
    g_free(judgement->staff_note);
    *judgement = (Judgement){0};
}

static void compare(const Case *test, const Expectation *expected, GBytes *actual,
                    Judgement *judgement)
{
    if (judgement->verdict != VERDICT_PASS || !expected)
        return;
    if (actual && compare_matches(test->checks.compare, slice_of_bytes(expected->text),
                                  slice_of_bytes(actual)))
        return;
    judgement->verdict = VERDICT_WRONG_OUTPUT;
    judgement->mismatch = expected;
    judgement->actual = actual;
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
    *judgement = (Judgement){.verdict = verdicts[outcome->end]};
    if (judgement->verdict != VERDICT_PASS)
        return true;

    if (!test->checks.checker)
        compare(test, test->checks.expect, outcome->output, judgement);
    else if (!checker_judge(judge, test, outcome->output, judgement, error))
        return false;
    for (guint i = 0; test->checks.output_files && i < test->checks.output_files->len; i++) {
        const Expectation *expected = test->checks.output_files->pdata[i];
        compare(test, expected, fileset_get(outcome->files, expected->name), judgement);
    }
    compare(test, test->checks.expect_stderr, outcome->errors, judgement);
    if (judgement->verdict == VERDICT_PASS && test->checks.exit_code != EXIT_CODE_ANY &&
        outcome->exit_code != test->checks.exit_code)
        judgement->verdict = VERDICT_WRONG_EXIT;
    return true;
}
