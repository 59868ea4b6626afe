#include "grade/explain/transcript.h"

#include "base/text.h"
#include "grade/compare/diff.h"
#include "grade/explain/conversation.h"
#include "grade/explain/difference/describe.h"
#include "grade/explain/own_prompts.h"
#include "grade/explain/replay.h"

enum {
    OUTPUT_BYTES_MAX = 2000,
};

static bool has_died(const FailedCase *failed)
{
    return failed->outcome->end != END_EXIT || failed->judgement->verdict == VERDICT_CRASH;
}

// The text that the difference is looked for in. After a crash or a limit that is stdout, since
// the trouble often starts with a wrong line.
static const Expectation *text_at_fault(const FailedCase *failed)
{
    const Checks *checks = &failed->test->checks;
    if (!has_died(failed))
        return failed->judgement->mismatch;
    return checks->checker || checks->interactor || !outcome_started(failed->outcome)
               ? NULL
               : checks->expect;
}

// If a program died with no wrong line, the lines that it never reached say nothing of the cause.
static void drop_unreached_rows(Difference *difference, const Case *test, Slice printed)
{
    Slice expected = slice_of_bytes(test->checks.expect->text);
    g_autoptr(Diff) diff = diff_new(test->checks.compare, expected, printed);
    if (diff->cut_short || slice_shared_start(expected, printed) == printed.length) {
        g_ptr_array_set_size(difference->rows, 0);
        difference->count = difference->shown = 0;
    }
}

static char *add_difference(Failure *failure, const FailedCase *failed, const Outcome *replay)
{
    const Case *test = failed->test;
    const Expectation *expected = text_at_fault(failed);
    if (!expected || expectation_is_binary(test, expected))
        return NULL;
    Slice actual =
        slice_of_bytes(expected == test->checks.expect ? (replay ?: failed->outcome)->output
                                                       : failed->judgement->actual);
    char *sentence;
    failure->difference = difference_describe(test->checks.compare, expected->name,
                                              slice_of_bytes(expected->text), actual, &sentence);
    if (failure->difference && has_died(failed))
        drop_unreached_rows(failure->difference, test, actual);
    // Of a flood only the start is kept, so what follows cannot be counted.
    if (failure->difference && failed->outcome->end == END_OUTPUT_LIMIT)
        failure->difference->count = failure->difference->shown;
    return sentence;
}

// Where nothing else shows it, what a program printed may still explain it. A checker reads that
// from its start, while a test driver, like a crash, has the last word.
static void add_output(Failure *failure, const FailedCase *failed)
{
    const Outcome *outcome = failed->outcome;
    Slice output = slice_of_bytes(outcome->own_transcript ?: outcome->output);
    if ((failure->difference && failure->difference->rows->len > 0) ||
        (failure->dialogue && failure->dialogue->len > 0) || output.length == 0)
        return;
    size_t excess = output.length - MIN(output.length, OUTPUT_BYTES_MAX);
    // Of a run that met a limit, the end is not kept.
    bool shows_end =
        outcome->end == END_CRASH ||
        (outcome->end == END_EXIT && (has_died(failed) || !failed->test->checks.checker));
    size_t start = shows_end ? text_character_start(output, excess) : 0;
    g_autofree char *shown = text_with_counts(slice_from(output, start), output.length - excess);
    const char *title = start > 0 ? "End of the output" : "Output";
    // A test framework's words come first.
    g_autofree char *words = failure->details;
    failure->details =
        words ? g_strdup_printf("%s\n\n%s:\n%s", words, title, shown) : g_strdup(shown);
    failure->details_title = words ? failure->details_title : title;
}

char *transcript_add(Failure *failure, const FailedCase *failed, const Outcome *replay)
{
    const Outcome *outcome = failed->outcome;
    const Expectation *at_fault = text_at_fault(failed);
    bool is_about_stdout =
        has_died(failed) || (at_fault && at_fault == failed->test->checks.expect);
    char *sentence = add_difference(failure, failed, replay);
    if (outcome->partner)
        failure->dialogue = conversation_of(outcome);
    else if (outcome->own_transcript && is_about_stdout)
        own_prompts_show(failure, slice_of_bytes(outcome->own_transcript));
    else if (replay && is_about_stdout)
        replay_add_dialogue(failure, failed, replay);
    add_output(failure, failed);
    return sentence;
}
