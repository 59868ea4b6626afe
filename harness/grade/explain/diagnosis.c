#include "grade/explain/diagnosis.h"

#include "base/points.h"
#include "base/text.h"
#include "grade/compare/compare.h"
#include "grade/compare/prompts.h"
#include "grade/explain/clues.h"
#include "grade/explain/repetition.h"
#include "grade/explain/replay.h"
#include "grade/judge/memory_report.h"
#include "grade/launch/host_check.h"

#include <inttypes.h>

#define KEPT_READING "The program kept reading after its input ended"
enum {
    EXCEPTION_BYTES_MAX = 200,
};

static char *size_in_words(int64_t bytes)
{
    if (bytes % KB)
        return g_strdup_printf("%" PRId64 " bytes", bytes);
    return g_strdup_printf("%" PRId64 " %s", bytes / (bytes % MB ? KB : MB),
                           bytes % MB ? "KB" : "MB");
}

// Points are thousandths too.
static PointsText seconds(int64_t milliseconds)
{
    return points_format(milliseconds);
}

char *uncaught_exception(const Outcome *outcome)
{
    g_autofree char *errors = text_from_bytes(slice_of_bytes(outcome->errors), MB);
    const Language *language;
    for (size_t i = 0; (language = language_at(i)); i++) {
        if (!language->uncaught)
            continue;
        g_autoptr(GRegex) regex = g_regex_new(language->uncaught, 0, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(regex, errors, 0, &match)) {
            g_autofree char *exception = g_match_info_fetch(match, 1);
            return text_from_bytes(slice_of_string(exception), EXCEPTION_BYTES_MAX);
        }
    }
    return NULL;
}

static const char *const crash_words[][2] = {
    [CRASH_BAD_ACCESS] = {"a segmentation fault:",
                          "it used memory that is not its own, as a bad index, a bad pointer or "
                          "endless recursion does"},
    [CRASH_BUS] = {"a bus error:", "it used memory through a bad pointer"},
    [CRASH_ARITHMETIC] = {"an arithmetic error:",
                          "it divided a whole number by zero, or took a remainder by it"},
    [CRASH_ABORT] = {"an abort:",
                     "an assert failed, it called abort(), or it damaged its own memory"},
    [CRASH_BAD_INSTRUCTION] = {"an illegal instruction,",
                               "as when a function ends without returning its value"},
    [CRASH_KILLED] = {"a kill signal,",
                      "which it sent itself or which came because the machine ran out of memory"},
};

static char *diagnose_crash(const Outcome *outcome, const char *site)
{
    g_autofree char *start = g_strconcat("The program crashed", site ? " at " : NULL, site, NULL);
    g_autofree char *exception = outcome->crash == CRASH_ABORT ? uncaught_exception(outcome) : NULL;
    if (exception)
        return g_strdup_printf("%s: nothing caught the exception %s.", start, exception);
    const char *const *words = crash_words[outcome->crash];
    if (words[0])
        return g_strdup_printf("%s with %s %s.", start, words[0], words[1]);
    return g_strdup_printf("%s with signal %d (%s).", start, outcome->signal, outcome->reason);
}

static char *diagnose_flood(const FailedCase *failed, const Outcome *replay)
{
    const Outcome *outcome = failed->outcome;
    bool on_stderr = g_bytes_get_size(outcome->errors) > g_bytes_get_size(outcome->output);
    g_autofree char *repeated =
        repetition_find(slice_of_bytes(on_stderr ? outcome->errors : outcome->output));
    g_autofree char *limit = size_in_words(failed->test->run.limits.output_bytes);
    if (repeated && replay_reached_end(replay, 0))
        return g_strdup_printf(KEPT_READING ", and printed `%s` over and over; stop when a read "
                                            "fails.",
                               repeated);
    if (repeated)
        return g_strdup_printf("The program is stuck in a loop that prints `%s` over and over.",
                               repeated);
    return g_strdup_printf("The program printed more than the limit of %s%s.", limit,
                           on_stderr ? " on stderr" : "");
}

static char *diagnose_spinning(const FailedCase *failed, const Outcome *replay)
{
    PointsText limit = seconds(failed->test->run.limits.cpu_ms);
    // A program that reads all its input before it prints has merely finished reading.
    if (replay_reached_end(replay, 1))
        return g_strdup_printf(KEPT_READING ", and was stopped after %s s; stop when a read fails.",
                               limit.text);
    if (replay_reached_end(replay, 0))
        return g_strdup_printf("The program was stopped after %s s: it is too slow, or it kept "
                               "reading after its input ended.",
                               limit.text);
    g_autofree char *repeated = repetition_find(slice_of_bytes(failed->outcome->output));
    if (repeated)
        return g_strdup_printf("The program was stopped after %s s, in a loop that prints `%s` "
                               "over and over.",
                               limit.text, repeated);
    return g_strdup_printf(
        "The program was stopped after %s s: it is stuck in a loop, or too slow.", limit.text);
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

char *diagnose_piping(const FailedCase *failed)
{
    const Language *language = failed->program->recipe->language;
    return g_strdup_printf(
        "The program passes when its input is typed, but here all of it is there at once%s%s.",
        language ? ": " : "", language ? language->input_advice : "");
}

static char *diagnose_unwritten(const FailedCase *failed)
{
    const char *wanted = failed->judgement->mismatch->name;
    g_autofree char *name = text_label(wanted);
    for (size_t i = 0; i < fileset_count(failed->outcome->files); i++) {
        const char *written = fileset_at(failed->outcome->files, i)->name;
        g_autofree char *label = text_label(written);
        if (fileset_names_are_alike(wanted, written))
            return g_strdup_printf(
                "The program wrote %s, but the file must be named %s: " CLUE_ON_NAMES ".", label,
                name);
    }
    return g_strdup_printf("The program did not write the file %s.", name);
}

static char *diagnose_bytes(const Judgement *judgement)
{
    Slice wanted = slice_of_bytes(judgement->mismatch->text),
          written = slice_of_bytes(judgement->actual);
    size_t offset = slice_shared_start(wanted, written);
    g_autofree char *name = text_label(judgement->mismatch->name);
    g_autofree char *bytes =
        offset < MIN(wanted.length, written.length)
            ? g_strdup_printf("0x%02X should be 0x%02X", (guchar)written.data[offset],
                              (guchar)wanted.data[offset])
            : g_strdup(offset < wanted.length ? "it ends early" : "it should end");
    return g_strdup_printf(
        "%s has %zu byte%s, and should have %zu. It first differs at offset %zu, where %s.", name,
        written.length, text_plural(written.length), wanted.length, offset, bytes);
}

// NULL unless the first difference is in where the program asks.
static char *diagnose_asking(const FailedCase *failed)
{
    const Checks *checks = &failed->test->checks;
    Mismatch lines;
    if (!compare_find_mismatch(checks->compare, slice_of_bytes(checks->expect->text),
                               slice_of_bytes(failed->outcome->output), &lines))
        return NULL;
    Slice due = prompts_typed_in(lines.expected), read = prompts_typed_in(lines.actual);
    g_autofree char *input = text_from_bytes(due.length ? due : read, EXCEPTION_BYTES_MAX);
    if (due.length && read.length)
        return g_strdup_printf(
            "The program read %s without asking for it; print a prompt first, in any words.",
            input);
    Slice output = slice_of_bytes(failed->outcome->output);
    Slice rest = slice_from(output, lines.actual_number ? (size_t)(lines.actual.data - output.data)
                                                        : output.length);
    if (due.length && !slice_contains(rest, input))
        return g_strdup_printf(
            "The program should ask for more input here, and would get %s, but it does not.",
            input);
    if (read.length)
        return g_strdup_printf(
            "The program asks for input, and gets %s, where it should not ask yet.", input);
    return NULL;
}

static char *describe_checker(const FailedCase *failed)
{
    const Judgement *judgement = failed->judgement;
    const char *role = failed->test->checks.interactor ? "interactor" : "checker";
    if (judgement->message)
        return g_strdup(judgement->message);
    if (judgement->verdict == VERDICT_PARTIAL)
        return g_strdup_printf("The %s gave %.3g%% of the points.", role, 100 * judgement->share);
    return g_strdup_printf("The %s did not accept the output.", role);
}

static char *diagnose_exit(const FailedCase *failed, const Outcome *replay)
{
    const Judgement *judgement = failed->judgement;
    const Case *test = failed->test;
    if (test->checks.unit_test)
        return g_strdup(judgement->message);

    if (failed->program->recipe->kind == RECIPE_EXECUTABLE &&
        host_check_is_loader_error(failed->outcome))
        return g_strdup("The program needs libraries that this machine lacks; hand in its source "
                        "files instead.");

    g_autofree char *exception =
        failed->outcome->exit_code ? uncaught_exception(failed->outcome) : NULL;
    if (exception && (strstr(exception, "EOFError") || strstr(exception, "NoSuchElement")) &&
        replay_reached_end(replay, 0))
        return g_strdup_printf(KEPT_READING ", which stopped it with %s.", exception);
    if (exception)
        return g_strdup_printf("The program stopped with an error: %s.", exception);

    if (judgement->verdict == VERDICT_WRONG_EXIT)
        return g_strdup_printf("The program exited with code %d, but should exit with %d.",
                               failed->outcome->exit_code, test->checks.exit_code);
    if (!judgement->mismatch)
        return describe_checker(failed);
    if (!judgement->actual)
        return diagnose_unwritten(failed);
    if (expectation_is_binary(test, judgement->mismatch))
        return diagnose_bytes(judgement);
    char *on_asking = judgement->mismatch == test->checks.expect && case_has_free_prompts(test)
                          ? diagnose_asking(failed)
                          : NULL;
    if (on_asking)
        return on_asking;
    const Language *language = failed->program->recipe->language;
    if (judgement->mismatch == test->checks.expect && went_to_stderr(failed))
        return language ? g_strdup_printf(
                              "The program wrote to stderr (as %s does) what belongs on stdout.",
                              language->stderr_way)
                        : g_strdup("The program wrote to stderr what belongs on stdout.");
    return NULL;
}

char *diagnose(const FailedCase *failed, const Outcome *replay, const char *crash_site)
{
    const Outcome *outcome = failed->outcome;
    const Limits *limits = &failed->test->run.limits;
    g_autofree char *memory = size_in_words(limits->memory_bytes);
    g_autofree char *file = size_in_words(command_file_bytes(&failed->test->run));
    Verdict verdict = failed->judgement->verdict;
    if (verdict == VERDICT_MEMORY_ERROR)
        return memory_report_describe(outcome, failed->program->recipe->own_files);
    // An interactor may reject a program before that ends, however it then does.
    if (verdict == VERDICT_ERROR || verdict == VERDICT_PARTIAL ||
        (verdict == VERDICT_WRONG_OUTPUT && outcome->outlived_partner &&
         !failed->judgement->mismatch))
        return describe_checker(failed);
    switch (outcome->end) {
    case END_EXIT:
        return diagnose_exit(failed, replay);
    case END_CRASH:
        return diagnose_crash(outcome, crash_site);
    case END_NOT_FOUND:
        return g_strdup("The program could not be started: the interpreter that it names is not "
                        "here, or its #! line has a Windows line end.");
    case END_NOT_STARTED:
        return g_strdup_printf("The program could not be started: %s.",
                               failed->test->checks.memory_check
                                   ? outcome->reason
                                   : "it was not made for this machine");
    case END_CPU_LIMIT:
        return diagnose_spinning(failed, replay);
    case END_WALL_LIMIT:
        return g_strdup(
            outcome->partner
                ? "The program was stopped because it sat waiting for too long; it may be waiting "
                  "for a reply to something that it has not printed as a whole line."
                : "The program was stopped because it sat waiting or sleeping for too long.");
    case END_MEMORY_LIMIT:
        return g_strdup_printf("The program used more than the limit of %s of memory.", memory);
    case END_OUTPUT_LIMIT:
        return diagnose_flood(failed, replay);
    case END_FILE_LIMIT:
        return g_strdup_printf("The program wrote a file larger than the limit of %s.", file);
    case END_UNAVAILABLE:
        break;
    }
    return NULL;
}
