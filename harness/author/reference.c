#include "author/reference.h"

#include "base/text.h"
#include "grade/explain/difference/describe.h"
#include "grade/judge/call.h"
#include "grade/judge/memory_report.h"
#include "grade/launch/launch.h"

enum {
    WATCHED_CPU_MS = 300,
    MAX_STDERR_BYTES = 1000
};

// A little over a second, since time() reads a clock that lags by a tick.
#define CLOCK_ADVANCE_US (G_USEC_PER_SEC + G_USEC_PER_SEC / 50)

Reference *reference_new(Summary *summary, const Suite *suite, Runner *runner)
{
    Reference *reference = ARENA_NEW(summary->arena, Reference);
    *reference = (Reference){summary, .grader = grader_for(suite, runner)};
    arena_keep(summary->arena, &reference->grader, (GDestroyNotify)grader_clear);
    return reference;
}

const Program *reference_program(Reference *reference, const Case *test, GError **error)
{
    Grader *grader = &reference->grader;
    return grader_reference(grader, test ? test->build : &grader->suite->build, error);
}

Outcome *reference_run(Reference *reference, const Case *test, GError **error)
{
    if (case_is_group(test))
        return outcome_new(END_EXIT, NULL);
    const Program *program = reference_program(reference, test, error);
    Outcome *outcome =
        program ? judge_run_program(&reference->grader.judge, program, test, error) : NULL;
    reference->last_run_us = g_get_monotonic_time();
    return outcome;
}

// Only a run on a terminal is watched for what it is refused.
const char *reference_on_processes(Reference *reference, const Case *test)
{
    Case again = *test;
    again.run.streams = STREAMS_LINES;
    again.run.limits.cpu_ms = MIN(again.run.limits.cpu_ms, WATCHED_CPU_MS);
    const Program *program = case_is_group(test) ? NULL : reference_program(reference, test, NULL);
    g_autoptr(Outcome) outcome =
        program ? program_run(reference->grader.runner, program, &again, NULL) : NULL;
    return outcome && outcome->refused && strstr(outcome->refused, " " REFUSED_PROCESS)
               ? "\nThe reference tries to start more processes or threads than `limits.processes` "
                 "allows. Raise that limit."
               : "";
}

void reference_let_clock_advance(const Reference *reference)
{
    int64_t left_us = reference->last_run_us + CLOCK_ADVANCE_US - g_get_monotonic_time();
    if (reference->last_run_us > 0 && left_us > 0)
        g_usleep(left_us);
}

// Why the run fails whatever it printed, or NULL.
static char *describe_end(const Case *test, const Outcome *outcome)
{
    static const char *const reasons[] = {
        [END_EXIT] = NULL,
        [END_NOT_FOUND] = "it cannot be started",
        [END_NOT_STARTED] = "it cannot be started",
        [END_CPU_LIMIT] = "it runs past `limits.time`",
        [END_WALL_LIMIT] = "it waits until `limits.time` is long past",
        [END_MEMORY_LIMIT] = "it uses more than `limits.memory`",
        [END_OUTPUT_LIMIT] = "it prints more than `limits.output`",
        [END_FILE_LIMIT] = "it writes a file larger than `limits.output`",
    };
    if (outcome->end == END_CRASH)
        return g_strdup_printf("it crashes (%s)", outcome->reason);
    return g_strdup(judge_is_uncaught(test, outcome) ? "it crashes (an uncaught exception)"
                                                     : reasons[outcome->end]);
}

const char *reference_complaint(Reference *reference, const Outcome *outcome)
{
    g_autofree char *errors = text_from_bytes(slice_of_bytes(outcome->errors), MAX_STDERR_BYTES);
    g_autofree char *text = runner_hide_paths(errors);
    return *g_strchomp(text)
               ? arena_printf(reference->summary->arena, "\nThe reference's stderr: %s", text)
               : "";
}

Outcome *reference_run_to_record(Reference *reference, const Case *test, GError **error)
{
    // Free prompts are recorded in the reference's words of today.
    Case fresh = *test;
    Expectation blank = {0};
    fresh.checks.expect = case_has_free_prompts(test) ? &blank : test->checks.expect;
    g_autoptr(Outcome) outcome = reference_run(reference, &fresh, error);
    if (!outcome)
        return NULL;
    g_autofree char *reason = describe_end(test, outcome);
    for (guint i = 0; !reason && i < test->checks.output_files->len; i++) {
        const Expectation *file = test->checks.output_files->pdata[i];
        g_autofree char *label = text_label(file->name);
        if (!fileset_get(outcome->files, file->name))
            reason = g_strdup_printf("it does not write %s", label);
    }
    if (!reason)
        return g_steal_pointer(&outcome);
    return no_result(
        fail(error, FAULT_CALLER,
             "the reference gives nothing to record for case %s: %s; correct the case or the "
             "reference%s%s",
             test->name, reason, reference_on_processes(reference, test),
             reference_complaint(reference, outcome)));
}

bool expectation_has_patterns(const Case *test, const Expectation *expectation)
{
    return expectation_rules(test, expectation)->patterns &&
           pattern_is_template(slice_of_bytes(expectation->text));
}

const Difference *expectation_difference(Arena *arena, const Case *test,
                                         const Expectation *expectation, GBytes *actual)
{
    g_autofree char *advice_for_students = NULL;
    if (expectation_is_binary(test, expectation))
        return NULL;
    Difference *difference = difference_describe(test->checks.compare, expectation->name,
                                                 slice_of_bytes(expectation->text),
                                                 slice_of_bytes(actual), &advice_for_students);
    return arena_keep(arena, difference, (GDestroyNotify)difference_free);
}

static char *describe_failure(Reference *reference, const Case *test, const Outcome *outcome,
                              const Judgement *judgement)
{
    if (judgement->verdict == VERDICT_MEMORY_ERROR) {
        const Program *program = reference_program(reference, test, NULL);
        g_auto(Cause) cause =
            memory_report_cause(outcome, program ? program->recipe->own_files : NULL);
        g_autofree char *words = cause_describe(&cause, CAUSE_IN_ONE_PROGRAM);
        return g_strdup_printf("it fails the check of its memory (%s)", words);
    }
    if (judgement->cause.kind == CAUSE_ENDLESS_DIALOGUE)
        return g_strdup("its dialogue takes the interactor past its limits");
    bool is_about_call = test->call.code && judgement->is_settled;
    if (!is_about_call && (outcome->end != END_EXIT || judgement->verdict == VERDICT_CRASH) &&
        judgement->verdict != VERDICT_WRONG_OUTPUT)
        return describe_end(test, outcome);
    if (judgement->verdict == VERDICT_PARTIAL)
        return g_strdup_printf("it gets only %.3g%% of the points", 100 * judgement->share);
    g_autofree char *reason = cause_describe(&judgement->cause, CAUSE_IN_ONE_PROGRAM);
    if (reason && (test->checks.unit_test || is_about_call || test->checks.accepted ||
                   judgement->cause.kind == CAUSE_TEXT_NOT_FOUND))
        return g_strdup_printf("it fails (%s%s%s)", reason, judgement->details ? "\n" : "",
                               judgement->details ?: "");
    if (judgement->verdict == VERDICT_WRONG_EXIT)
        return g_strdup_printf("it exits with %d, not %d", outcome->exit_code,
                               test->checks.exit_code);
    if (!judgement->mismatch)
        return g_strdup_printf("the %s rejects its output (%s)", test->checks.checker ? "checker" : "interactor",
                               judgement->message ?: judgement->staff_note ?: "no reason given");
    g_autofree char *source = text_label(judgement->mismatch->name);
    return judgement->actual ? g_strdup_printf("its %s differs from the expected text", source)
                             : g_strdup_printf("it does not write %s", source);
}

bool reference_assess(Reference *reference, const Case *test, const Outcome *outcome,
                      Assessment *assessment, GError **error)
{
    g_auto(Judgement) judgement = {0};
    if (!judge_run(&reference->grader.judge, test, outcome, &judgement, error))
        return false;
    if (judgement.verdict == VERDICT_ERROR)
        return fail(error, FAULT_HOST, "the %s of case %s is broken: %s%s%s%s",
                    test->checks.checker ? "checker" : "interactor", test->name, judgement.message,
                    judgement.staff_note ? "\n" : "", judgement.staff_note ?: "",
                    reference_complaint(reference, outcome));
    Arena *arena = reference->summary->arena;
    *assessment = (Assessment){.mismatch = judgement.mismatch};
    if (judgement.verdict != VERDICT_PASS)
        assessment->reason =
            arena_take(arena, describe_failure(reference, test, outcome, &judgement));
    if (judgement.mismatch && judgement.actual)
        assessment->difference =
            expectation_difference(arena, test, judgement.mismatch, judgement.actual);
    return true;
}

Outcome *reference_try(Reference *reference, const Case *test, Assessment *assessment,
                       GError **error)
{
    g_autoptr(Outcome) outcome = reference_run(reference, test, error);
    return outcome && reference_assess(reference, test, outcome, assessment, error)
               ? g_steal_pointer(&outcome)
               : NULL;
}

bool reference_call_result(Reference *reference, const Case *test, const Outcome *outcome,
                           const char *place, CallResult *result, GError **error)
{
    Arena *arena = reference->summary->arena;
    g_auto(CallReport) report = call_report_read(fileset_get(outcome->files, CALL_REPORT));
    *result = (CallResult){fileset_get(outcome->files, CALL_VALUE),
                           .prints = g_bytes_get_size(outcome->output) > 0};
    if (report.ending == CALL_RAISED && report.is_loaded)
        result->exception = arena_text(arena, (Slice){report.name, strcspn(report.name, "\t")});
    result->only_prints = result->prints && result->value && call_returned_nothing(outcome);
    if (result->value || result->exception)
        return true;
    if (report.ending == CALL_TEXTLESS)
        return fail(
            error, FAULT_CALLER,
            "%s: the call gives a value of the type `%s`, which has no text of its own; end "
            "the call with a part of it, or give the type a text",
            place, (char *)arena_take(arena, text_label(report.name)));
    Case expecting = *test;
    expecting.checks.raises = (char *)"";
    g_auto(Judgement) judgement = {0};
    call_judge(&expecting, outcome, &judgement);
    g_autofree char *words = cause_describe(&judgement.cause, CAUSE_IN_ONE_PROGRAM);
    return fail(error, FAULT_CALLER,
                "%s: the reference cannot evaluate the call; correct one of the two. %s", place,
                words);
}

GBytes *outcome_text_for(const Outcome *outcome, const Case *test, const Expectation *expectation)
{
    if (expectation == test->checks.expect)
        return outcome->output;
    if (expectation == test->checks.expect_stderr)
        return outcome->errors;
    return fileset_get(outcome->files, expectation->name);
}
