#include "grade/judge/judge.h"

#include "base/text.h"
#include "grade/build/memory_checks.h"
#include "grade/compare/compare.h"
#include "grade/compare/contains.h"
#include "grade/judge/call.h"
#include "grade/judge/checker.h"
#include "grade/judge/fits.h"
#include "grade/judge/memory_report.h"
#include "grade/judge/unit_test.h"
#include "grade/launch/launch.h"
#include "source/exception.h"

#include <math.h>

enum {
    QUOTED_BYTES_MAX = 100,
};

void judgement_clear(Judgement *judgement)
{
    cause_clear(&judgement->cause);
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

static char *quote_sought(const char *text)
{
    return text_from_bytes(slice_trim(slice_of_string(text)), QUOTED_BYTES_MAX);
}

static void look_for_texts(const Case *test, const Outcome *outcome, Judgement *judgement)
{
    GStrv texts = test->checks.contains;
    if (judgement->verdict != VERDICT_PASS || !texts)
        return;
    size_t found = contains_count(test->checks.compare, texts, outcome);
    if (!texts[found])
        return;
    judgement->verdict = VERDICT_WRONG_OUTPUT;
    judgement->cause = (Cause){CAUSE_TEXT_NOT_FOUND, .subject = quote_sought(texts[found]),
                               .detail = found ? quote_sought(texts[found - 1]) : NULL};
}

static void check_output(const Case *test, const Outcome *outcome, Judgement *judgement)
{
    const Checks *checks = &test->checks;
    if (!checks->checker && !checks->interactor)
        compare(test, checks->expect, outcome->output, judgement);
    look_for_texts(test, outcome, judgement);
    if (judgement->verdict == VERDICT_PASS && checks->accepted &&
        !fits_any(checks->accepted, slice_of_bytes(outcome->output), outcome->exit_code,
                  &judgement->cause))
        judgement->verdict = VERDICT_WRONG_OUTPUT;
    for (guint i = 0; checks->output_files && i < checks->output_files->len; i++) {
        const Expectation *expected = checks->output_files->pdata[i];
        compare(test, expected, fileset_get(outcome->files, expected->name), judgement);
    }
}

static void check_exit(const Case *test, const Outcome *outcome, Judgement *judgement)
{
    int expected = test->checks.exit_code;
    if (judgement->verdict != VERDICT_PASS || expected == EXIT_CODE_ANY ||
        outcome->exit_code == expected)
        return;
    judgement->verdict = VERDICT_WRONG_EXIT;
    judgement->cause = (Cause){CAUSE_WRONG_EXIT, .subject = g_strdup_printf("%d", expected),
                               .detail = g_strdup_printf("%d", outcome->exit_code)};
}

static bool checks_memory(const Case *test)
{
    return test->checks.memory_check || (test->build && memory_checks_are_asked_for(test->build));
}

bool judge_finds_leak(const Case *test, const Outcome *outcome)
{
    return checks_memory(test) && memory_report_is_leak(outcome);
}

bool judge_is_uncaught(const Case *test, const Outcome *outcome)
{
    g_autoptr(Exception) exception = exception_that_ended(outcome, NULL);
    // A framework has its own way to tell of one.
    return exception && outcome->end == END_EXIT && outcome->exit_code != test->checks.exit_code &&
           !test->checks.unit_test;
}

// What the way that the run ended is worth by itself.
static Verdict judge_end(const Case *test, const Outcome *outcome)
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
    // In what the suite's own command has built, the report of a leak costs the output that was
    // still in a buffer, so that cannot be judged first.
    if (checks_memory(test) && memory_report_is_in(outcome) &&
        (!memory_report_is_leak(outcome) || (test->build && test->build->command)))
        return VERDICT_MEMORY_ERROR;
    return judge_is_uncaught(test, outcome) ? VERDICT_CRASH : verdicts[outcome->end];
}

// Each step leaves a failure that an earlier one has found as it is, so the first cause wins.
bool judge_run(Judge *judge, const Case *test, const Outcome *outcome, Judgement *judgement,
               GError **error)
{
    const Checks *checks = &test->checks;
    *judgement = (Judgement){.verdict = judge_end(test, outcome)};
    // As on Kattis, a program that has failed by its exit code is not judged by what it printed.
    if ((checks->checker || checks->interactor) && !judge_finds_leak(test, outcome))
        check_exit(test, outcome, judgement);
    if (checks->interactor && !interactor_judge(judge, test, outcome, judgement, error))
        return false;
    if (judgement->verdict == VERDICT_PASS && checks->unit_test)
        unit_test_judge(test, outcome, judgement);
    if (judgement->verdict == VERDICT_PASS && checks->checker &&
        !checker_judge(judge, test, outcome->output, judgement, error))
        return false;
    if (test->call.code)
        call_judge(test, outcome, judgement);
    check_output(test, outcome, judgement);
    // A leak is found last of all, and its report takes the place of stderr and the exit code.
    if (judgement->verdict == VERDICT_PASS && judge_finds_leak(test, outcome))
        judgement->verdict = VERDICT_MEMORY_ERROR;
    compare(test, checks->expect_stderr, outcome->errors, judgement);
    check_exit(test, outcome, judgement);
    if (judgement->verdict == VERDICT_PASS && judgement->is_partial) {
        judgement->verdict = VERDICT_PARTIAL;
        checker_name_cause(test, judgement);
    }
    return true;
}

double judgement_round_share(double share)
{
    return fabs(share - 1) < 1e-6 ? 1 : share;
}

Points judgement_points(const Judgement *judgement, const Case *test)
{
    if (judgement->verdict == VERDICT_PARTIAL)
        return (Points)llround(judgement->share * (double)test->worth.points);
    return judgement->verdict == VERDICT_PASS ? test->worth.points : 0;
}

// A terminal parts a prompt from the answer after it. Where that may decide whether a text is
// found, the run is repeated on one, and that run counts if it prints the same or does better.
static Outcome *run_for_texts(Runner *runner, const Program *program, const Case *test,
                              GError **error)
{
    const CompareRules *rules = test->checks.compare;
    GStrv texts = test->checks.contains;
    g_autoptr(Outcome) piped = program_run(runner, program, test, error);
    if (!piped || piped->end != END_EXIT || g_bytes_get_size(piped->turns) > 0 ||
        g_bytes_get_size(test->run.input) == 0)
        return g_steal_pointer(&piped);
    bool may_gain = contains_may_gain_by_parting(rules, texts, piped);
    if (!may_gain && !contains_may_lose_by_parting(texts))
        return g_steal_pointer(&piped);

    Case again = *test;
    again.run.streams = STREAMS_LINES;
    g_autoptr(Outcome) typed = program_run(runner, program, &again, may_gain ? error : NULL);
    if (!typed)
        return may_gain ? NULL : g_steal_pointer(&piped);
    bool counts = typed->end == END_EXIT &&
                  (g_bytes_equal(typed->output, piped->output) ||
                   contains_count(rules, texts, typed) > contains_count(rules, texts, piped));
    return counts ? g_steal_pointer(&typed) : g_steal_pointer(&piped);
}

Outcome *judge_run_program(Judge *judge, const Program *program, const Case *test, GError **error)
{
    if (test->checks.interactor)
        return interactor_run(judge, program, test, error);
    return (test->checks.contains ? run_for_texts : program_run)(judge->runner, program, test,
                                                                 error);
}
