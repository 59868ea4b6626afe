// All that reads what a submission has printed: prompts, sought texts, and the reports of test
// frameworks and of the checks of memory. A run must also match the transcript that is made of it.
#include "grade/compare/compare.h"
#include "grade/compare/contains.h"
#include "grade/compare/prompts.h"
#include "grade/judge/memory_report.h"
#include "source/exception.h"
#include "source/frameworks/report.h"
#include "source/languages/java_tests.h"

#define INPUT "1\n\ntwo words\n1\n"

// Each byte 1 stands for a read.
static Outcome *run_from(Slice text)
{
    static const uint32_t line_ends[] = {2, 3, 13, 15, 15};
    GByteArray *output = g_byte_array_new(), *turns = g_byte_array_new();
    for (size_t i = 0, reads = 0; i < text.length; i++) {
        if (text.data[i] != 1)
            g_byte_array_append(output, (const guint8 *)text.data + i, 1);
        else if (reads < G_N_ELEMENTS(line_ends))
            g_byte_array_append(turns, (const guint8 *)&(Turn){output->len, line_ends[reads++]},
                                sizeof(Turn));
    }
    Outcome *outcome = g_new(Outcome, 1);
    *outcome = (Outcome){.output = g_byte_array_free_to_bytes(output),
                         .errors = g_bytes_new(text.data, text.length),
                         .turns = g_byte_array_free_to_bytes(turns)};
    return outcome;
}

static GBytes *transcribe(const CompareRules *rules, const Outcome *outcome, GBytes *expected)
{
    Transcripts made = prompts_transcribe(rules, outcome, slice_of_string(INPUT), expected);
    g_assert_true(slice_count_lines(slice_of_bytes(made.to_show)) ==
                  slice_count_lines(slice_of_bytes(made.to_compare)));
    g_bytes_unref(made.to_show);
    return made.to_compare;
}

static void try_prompts(const Outcome *outcome, const Outcome *other)
{
    const CompareRules rules = {0};
    g_autoptr(GBytes) recorded = transcribe(&rules, outcome, NULL);
    g_autoptr(GBytes) again = transcribe(&rules, outcome, recorded);
    g_assert_true(slice_contains(slice_of_bytes(outcome->output), TYPED_OPEN) ||
                  compare_matches(&rules, slice_of_bytes(recorded), slice_of_bytes(again)));
    g_bytes_unref(transcribe(&rules, other, recorded));
}

static void try_reports(const Outcome *outcome, const Outcome *other)
{
    File tests = {(char *)"A.java", other->errors};
    const char *words = test_report_find(slice_of_bytes(outcome->errors), "failed");
    g_assert_true(!words || strlen(words) < g_bytes_get_size(outcome->errors));
    g_autoptr(FileSet) own = fileset_new();
    fileset_put(own, "main.c", other->errors);
    g_auto(Cause) cause = memory_report_cause(outcome, own);
    g_free(cause_describe(&cause, CAUSE_IN_ONE_PROGRAM));
    exception_free(
        exception_that_ended(&(Outcome){.exit_code = 1, .errors = outcome->errors}, NULL));
    g_assert_true(memory_report_cut_from(slice_of_bytes(outcome->errors)).length <=
                  g_bytes_get_size(outcome->errors));
    g_bytes_unref(java_mend_tests(&tests, outcome->errors));
}

// A byte 2 parts two runs.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = size ? (const char *)data : "", *part = memchr(text, 2, size);
    size_t length = part ? (size_t)(part - text) : size;
    g_autoptr(Outcome) first = run_from((Slice){text, length});
    g_autoptr(Outcome) second = run_from((Slice){text + length, size - length});
    try_prompts(first, second);
    try_reports(first, second);
    g_autofree char *sought =
        g_strndup(text + length + (part != NULL), size - length - (part != NULL));
    contains_count(&(CompareRules){0}, (char *[]){sought, (char *)"4", NULL}, first);
    return 0;
}
