#include "grade/explain/diagnosis.h"

#include "base/points.h"
#include "base/text.h"
#include "grade/compare/compare.h"
#include "grade/compare/prompts.h"
#include "grade/explain/repetition.h"
#include "grade/explain/replay.h"
#include "grade/judge/memory_report.h"
#include "grade/judge/unit_test.h"
#include "grade/launch/host_check.h"
#include "source/exception.h"

#include <inttypes.h>

enum {
    TYPED_BYTES_MAX = 200,
};

static char *size_in_words(int64_t bytes)
{
    if (bytes % KB)
        return g_strdup_printf("%" PRId64 " bytes", bytes);
    return g_strdup_printf("%" PRId64 " %s", bytes / (bytes % MB ? KB : MB),
                           bytes % MB ? "KB" : "MB");
}

// Points are thousandths too.
static char *time_in_words(int64_t milliseconds)
{
    return g_strdup_printf("%s s", points_format(milliseconds).text);
}

static Cause diagnose_exception(const Exception *exception, const Outcome *replay, const char *site)
{
    CauseKind kind = CAUSE_EXCEPTION;
    if (exception->means_syntax_error)
        kind = CAUSE_SYNTAX_ERROR;
    else if (exception->means_end_of_input && replay_reached_end(replay))
        kind = CAUSE_READ_PAST_END;
    return (Cause){kind, .subject = g_strdup(exception->type),
                   .remark = g_strdup(exception->message),
                   .place = g_strdup(exception->place ?: site)};
}

static Cause diagnose_crash(const Outcome *outcome, const char *site)
{
    static const CauseKind kinds[] = {
        [CRASH_BAD_ACCESS] = CAUSE_SEGMENTATION_FAULT,       [CRASH_BUS] = CAUSE_BUS_ERROR,
        [CRASH_ARITHMETIC] = CAUSE_ARITHMETIC_ERROR,         [CRASH_ABORT] = CAUSE_ABORT,
        [CRASH_BAD_INSTRUCTION] = CAUSE_ILLEGAL_INSTRUCTION, [CRASH_KILLED] = CAUSE_KILLED,
    };
    if (outcome->crash != CRASH_OTHER)
        return (Cause){kinds[outcome->crash], .place = g_strdup(site)};
    return (Cause){CAUSE_SIGNAL, .subject = g_strdup_printf("%d", outcome->signal),
                   .detail = g_strdup(outcome->reason), .place = g_strdup(site)};
}

static Cause diagnose_flood(const FailedCase *failed, const Outcome *replay)
{
    const Outcome *outcome = failed->outcome;
    bool on_stderr = g_bytes_get_size(outcome->errors) > g_bytes_get_size(outcome->output);
    char *repeated = repetition_find(slice_of_bytes(on_stderr ? outcome->errors : outcome->output));
    if (repeated)
        return (Cause){replay_find_reading(failed, replay) == READING_NOT_AT_END
                           ? CAUSE_PRINTING_LOOP
                           : CAUSE_READING_LOOP,
                       .remark = repeated};
    return (Cause){CAUSE_OUTPUT_LIMIT,
                   .subject = size_in_words(failed->test->run.limits.output_bytes),
                   .detail = g_strdup(on_stderr ? "stderr" : NULL)};
}

static Cause diagnose_spinning(const FailedCase *failed, const Outcome *replay, const char *site)
{
    int64_t limit_ms = failed->test->run.limits.cpu_ms;
    ReadingPastEnd reading = replay_find_reading(failed, replay);
    if (reading != READING_NOT_AT_END)
        return (Cause){reading == READING_PAST_END ? CAUSE_READING_LOOP : CAUSE_SLOW_OR_READING,
                       .subject = time_in_words(limit_ms)};
    char *repeated = repetition_find(slice_of_bytes(failed->outcome->output));
    return repeated ? (Cause){CAUSE_PRINTING_LOOP, .remark = repeated}
                    : (Cause){CAUSE_TOO_SLOW, .subject = time_in_words(limit_ms),
                              .place = g_strdup(site)};
}

// Whether the first line of `wanted` that is not blank is a line of `text`, blanks around it aside.
static bool holds_first_line(Slice text, Slice wanted)
{
    Slice sought;
    wanted = slice_trim(wanted);
    if (!slice_next_line(&wanted, &sought))
        return false;
    for (Slice line; slice_next_line(&text, &line);)
        if (slice_equal(slice_trim(line), slice_trim(sought)))
            return true;
    return false;
}

// Whether the first text that is missing from stdout stands on stderr: a whole line, or the reply
// that should follow a prompt.
static bool went_to_stderr(const FailedCase *failed)
{
    const Case *test = failed->test;
    Slice expected = slice_of_bytes(test->checks.expect->text);
    Slice errors = slice_of_bytes(failed->outcome->errors);
    if (errors.length == 0 || test->checks.expect_stderr)
        return false;
    if (compare_matches(test->checks.compare, expected, errors))
        return true;
    Mismatch lines;
    Slice printed = slice_of_bytes(failed->outcome->output);
    if (!compare_find_mismatch(test->checks.compare, expected, printed, &lines) ||
        !lines.expected_number)
        return false;
    Slice rest = slice_from(expected, lines.expected.data - expected.data);
    size_t shared = slice_shared_start(lines.expected, lines.actual);
    while (shared > 0 && shared < lines.expected.length && g_ascii_isalnum(rest.data[shared - 1]))
        shared--;
    return holds_first_line(errors, rest) || holds_first_line(errors, slice_from(rest, shared));
}

Cause diagnose_piping(const FailedCase *failed)
{
    const Language *language = failed->program->recipe->language;
    return (Cause){CAUSE_INPUT_LOST, .remark = g_strdup(language ? language->input_advice : NULL)};
}

static Cause diagnose_unwritten(const FailedCase *failed)
{
    const char *wanted = failed->judgement->mismatch->name;
    FOR_EACH_FILE (file, failed->outcome->files) {
        const char *written = file->name;
        if (fileset_names_are_alike(wanted, written))
            return (Cause){CAUSE_FILE_MISNAMED, .subject = text_label(wanted),
                           .detail = text_label(written)};
    }
    return (Cause){CAUSE_FILE_NOT_WRITTEN, .subject = text_label(wanted)};
}

static Cause diagnose_bytes(const Judgement *judgement)
{
    Slice wanted = slice_of_bytes(judgement->mismatch->text),
          written = slice_of_bytes(judgement->actual);
    size_t offset = slice_shared_start(wanted, written);
    g_autofree char *bytes =
        offset < MIN(wanted.length, written.length)
            ? g_strdup_printf("0x%02X should be 0x%02X", (guchar)written.data[offset],
                              (guchar)wanted.data[offset])
            : g_strdup(offset < wanted.length ? "it ends early" : "it should end");
    return (Cause){CAUSE_WRONG_BYTES, .subject = text_label(judgement->mismatch->name),
                   .detail = g_strdup_printf("%zu", offset),
                   .remark = g_strdup_printf(
                       "It has %zu byte%s, and should have %zu; at that offset %s", written.length,
                       text_plural(written.length), wanted.length, bytes)};
}

static size_t count_asking(Slice transcript)
{
    size_t count = 0;
    for (Slice line; slice_next_line(&transcript, &line);)
        count += prompts_typed_in(line).length > 0;
    return count;
}

// Unknown unless the first difference is in where the program asks.
static Cause diagnose_asking(const FailedCase *failed)
{
    const Checks *checks = &failed->test->checks;
    Slice output = slice_of_bytes(failed->outcome->output);
    Mismatch lines;
    if (!compare_find_mismatch(checks->compare, slice_of_bytes(checks->expect->text), output,
                               &lines))
        return (Cause){.kind = CAUSE_UNKNOWN};
    Slice due = prompts_typed_in(lines.expected), read = prompts_typed_in(lines.actual);
    g_autofree char *input = text_from_bytes(due.length ? due : read, TYPED_BYTES_MAX);
    if (due.length && read.length)
        return (Cause){CAUSE_NO_PROMPT, .remark = g_steal_pointer(&input)};
    Slice rest = slice_from(output, lines.actual_number ? (size_t)(lines.actual.data - output.data)
                                                        : output.length);
    if (due.length && !slice_contains(rest, input))
        return (Cause){CAUSE_DOES_NOT_ASK, .subject = g_steal_pointer(&input)};
    // Unless the expected line comes later or the program asks more often, that line is missing.
    g_autofree char *awaited = slice_to_string(slice_trim(lines.expected));
    if (read.length && (slice_contains(rest, awaited) ||
                        count_asking(output) > count_asking(slice_of_bytes(checks->expect->text))))
        return (Cause){CAUSE_ASKS_TOO_SOON, .subject = g_steal_pointer(&input)};
    return (Cause){.kind = CAUSE_UNKNOWN};
}

static Cause diagnose_mismatch(const FailedCase *failed)
{
    const Judgement *judgement = failed->judgement;
    const Case *test = failed->test;
    if (!judgement->actual)
        return diagnose_unwritten(failed);
    if (expectation_is_binary(test, judgement->mismatch))
        return diagnose_bytes(judgement);
    if (judgement->mismatch != test->checks.expect)
        return (Cause){.kind = CAUSE_UNKNOWN};
    Cause asking =
        case_has_free_prompts(test) ? diagnose_asking(failed) : (Cause){.kind = CAUSE_UNKNOWN};
    if (asking.kind != CAUSE_UNKNOWN || !went_to_stderr(failed))
        return asking;
    const Language *language = failed->program->recipe->language;
    return (Cause){CAUSE_WENT_TO_STDERR,
                   .remark = g_strdup(language ? language->stderr_way : NULL)};
}

static Cause diagnose_exit(const FailedCase *failed)
{
    if (failed->program->recipe->kind == RECIPE_EXECUTABLE &&
        host_check_is_loader_error(failed->outcome))
        return (Cause){.kind = CAUSE_NO_LIBRARIES};
    return failed->judgement->mismatch ? diagnose_mismatch(failed)
                                       : cause_copy(&failed->judgement->cause);
}

static Cause diagnose_end(const FailedCase *failed, const Outcome *replay, const char *site)
{
    const Outcome *outcome = failed->outcome;
    const Command *run = &failed->test->run;
    switch (outcome->end) {
    case END_EXIT:
        return diagnose_exit(failed);
    case END_CRASH:
        return diagnose_crash(outcome, site);
    case END_NOT_FOUND:
        return (Cause){.kind = CAUSE_NO_INTERPRETER};
    case END_NOT_STARTED:
        return (Cause){CAUSE_NOT_STARTED,
                       .subject = g_strdup(failed->test->checks.memory_check
                                               ? outcome->reason
                                               : "it was not made for this machine")};
    case END_CPU_LIMIT:
        return diagnose_spinning(failed, replay, site);
    case END_WALL_LIMIT:
        return (Cause){.kind = outcome->partner ? CAUSE_BOTH_WAITING : CAUSE_WAITING};
    case END_MEMORY_LIMIT:
        return (Cause){CAUSE_MEMORY_LIMIT, .subject = size_in_words(run->limits.memory_bytes)};
    case END_OUTPUT_LIMIT:
        return diagnose_flood(failed, replay);
    case END_FILE_LIMIT:
        return (Cause){CAUSE_FILE_LIMIT, .subject = size_in_words(command_file_bytes(run))};
    case END_UNAVAILABLE:
        break;
    }
    return (Cause){.kind = CAUSE_UNKNOWN};
}

// What the judge has found, with what only the program's files and output can add.
static Cause complete(const FailedCase *failed)
{
    Cause cause = cause_copy(&failed->judgement->cause);
    if (failed->test->checks.unit_test && cause.kind != CAUSE_ASSERTION)
        cause.place = unit_test_find_place(failed->test, failed->judgement->details,
                                           failed->program->recipe->own_files);
    if (cause.kind == CAUSE_ENDLESS_DIALOGUE)
        cause.remark = repetition_find(slice_of_bytes(failed->outcome->output));
    return cause;
}

Cause diagnose(const FailedCase *failed, const Outcome *replay, const char *site)
{
    const Outcome *outcome = failed->outcome;
    const Judgement *judgement = failed->judgement;
    if (judgement->verdict == VERDICT_MEMORY_ERROR)
        return memory_report_cause(outcome, failed->program->recipe->own_files);
    if (judgement->is_settled)
        return complete(failed);
    // Even where the case expects its exit code, an exception comes before the output that it cost.
    g_autoptr(Exception) exception = exception_that_ended(outcome, failed->program->recipe);
    return exception ? diagnose_exception(exception, replay, site)
                     : diagnose_end(failed, replay, site);
}
