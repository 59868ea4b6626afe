#include "grade/judge/unit_test.h"

#include "base/text.h"
#include "source/frameworks/report.h"

// How every framework names a line, as in "stack.py:4", "stack.cpp(4)" or a traceback.
#define PLACE "(?<file>[\\w./+-]+\\.\\w+)(?:[:(]|\", line )(?<line>\\d+)"
enum {
    WORDS_BYTES_MAX = 2000,
    VALUE_BYTES_MAX = 200,
};

char *unit_test_find_place(const Case *test, const char *words, const FileSet *files)
{
    TraceSyntax syntax = test->build->framework->language->uncaught.trace;
    syntax.frame = PLACE;
    return trace_find_place(syntax, words ?: "", files);
}

// As safe text. NULL if there is no such entry, or it is empty.
static char *quote_entry(Slice report, const char *key)
{
    Slice value = slice_trim(slice_of_string(test_report_find(report, key)));
    g_autofree char *text = text_from_bytes(value, VALUE_BYTES_MAX);
    return *text ? runner_hide_paths(text) : NULL;
}

// NULL if the framework has none.
static char *words_on_failure(Slice report)
{
    g_autoptr(GString) words = g_string_new(NULL);
    for (const char *key, *value; test_report_next(&report, &key, &value);)
        if (g_str_equal(key, "failed") && *value)
            g_string_append_printf(words, "%s%s", value, g_str_has_suffix(value, "\n") ? "" : "\n");
    g_autofree char *safe = text_from_bytes(slice_trim(slice_of_string(words->str)), MB);
    g_autofree char *whole = runner_hide_paths(safe);
    return *whole ? text_from_bytes(slice_of_string(whole), WORDS_BYTES_MAX) : NULL;
}

static Cause cause_on_load(char *type, char *message)
{
    CauseKind kind = g_strcmp0(type, "EOFError") == 0     ? CAUSE_INPUT_ON_LOAD
                     : g_strcmp0(type, "SystemExit") == 0 ? CAUSE_EXIT_ON_LOAD
                                                          : CAUSE_EXCEPTION_ON_LOAD;
    return (Cause){kind, .subject = type ?: g_strdup("AssertionError"), .remark = message};
}

static Cause cause_of_failure(const Case *test, Slice report, const char *words)
{
    char *type = quote_entry(report, "exception"), *message = quote_entry(report, "message");
    if (test_report_find(report, "on-load"))
        return cause_on_load(type, message);
    if (test_report_find(report, "unstarted"))
        return (Cause){CAUSE_TEST_NOT_STARTED, .subject = type, .remark = message};
    char *name = text_label(test->checks.unit_test);
    if (type)
        return (Cause){CAUSE_EXCEPTION_IN_TEST, .subject = name, .detail = type, .remark = message};
    return (Cause){CAUSE_ASSERTION, .subject = name, .remark = message,
                   .detail = unit_test_find_place(test, words, test->build->files)};
}

static guint count_entries(Slice report, const char *wanted_key, const char *wanted_value)
{
    guint count = 0;
    for (const char *key, *value; test_report_next(&report, &key, &value);)
        count += g_str_equal(key, wanted_key) && g_str_equal(value, wanted_value);
    return count;
}

// Sets the cause, unless the test has passed.
static void find_cause(const Case *test, const Outcome *outcome, Slice report, Judgement *judgement)
{
    const char *share = test_report_find(report, "share");
    bool has_passed = test_report_find(report, "passed") || share;
    bool is_over = test_report_find(report, "control") != NULL;
    Cause *cause = &judgement->cause;
    judgement->share = share ? judgement_round_share(MAX(g_ascii_strtod(share, NULL), 0)) : 0;
    bool has_earned_part = judgement->share > 0 && judgement->share < 1;
    if (test_report_find(report, "undefined") && !has_earned_part) {
        *cause = (Cause){CAUSE_UNDEFINED, .subject = quote_entry(report, "undefined")};
    } else if (count_entries(report, "control", "passed") > 0 || (has_passed && !is_over)) {
        cause->kind = CAUSE_TESTS_BYPASSED;
    } else if (judgement->share > 0) {
        cause->kind = judgement->share < 1 ? CAUSE_PARTLY_ACCEPTED : CAUSE_UNKNOWN;
        cause->subject = cause->kind ? text_label(test->name) : NULL;
        judgement->details = words_on_failure(report);
    } else if (share || test_report_find(report, "failed")) {
        judgement->details = words_on_failure(report);
        *cause = cause_of_failure(test, report, judgement->details);
    } else if (!has_passed && test_report_find(report, "skipped")) {
        *cause = (Cause){CAUSE_TEST_SKIPPED, .subject = text_label(test->checks.unit_test),
                         .remark = quote_entry(report, "skipped")};
    } else if (!has_passed && is_over) {
        *cause = (Cause){CAUSE_TEST_NOT_RUN, .subject = text_label(test->checks.unit_test)};
    } else if (!has_passed) {
        // The report of a leak takes the place of the exit code.
        cause->kind = CAUSE_EXIT_IN_TEST;
        cause->subject =
            judge_finds_leak(test, outcome) ? NULL : g_strdup_printf("%d", outcome->exit_code);
    }
}

void unit_test_judge(const Case *test, const Outcome *outcome, Judgement *judgement)
{
    find_cause(test, outcome, slice_of_bytes(fileset_get(outcome->files, FRAMEWORK_REPORT)),
               judgement);
    CauseKind kind = judgement->cause.kind;
    judgement->is_settled = kind != CAUSE_UNKNOWN;
    if (judgement->is_settled)
        judgement->verdict = kind == CAUSE_PARTLY_ACCEPTED ? VERDICT_PARTIAL : VERDICT_WRONG_OUTPUT;
}
