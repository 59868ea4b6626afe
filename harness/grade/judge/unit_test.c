#include "grade/judge/unit_test.h"

#include "base/search.h"
#include "base/text.h"
#include "source/frameworks/report.h"

// How every framework names a line, as in "stack.py:4", "stack.cpp(4)" or a traceback.
#define PLACE "(?<file>[\\w./+-]+\\.\\w+)(?:[:(]|\", line )(?<line>\\d+)"
enum {
    WORDS_BYTES_MAX = 2000,
    EXCEPTION_BYTES_MAX = 200,
};

// A name may leave out the class.
static bool is_named(const ReportedTest *reported, const char *name)
{
    g_autofree char *tail = g_strconcat(".", name, NULL);
    g_autofree char *instance = g_strconcat(name, "[", NULL);
    return g_str_equal(reported->name, name) || g_str_has_suffix(reported->name, tail) ||
           g_str_has_prefix(reported->name, instance);
}

static char *find_undefined(const Outcome *outcome, const char *words)
{
    const char *pattern = "(?m)" FRAMEWORK_UNDEFINED "([^\\n]{1,200})$";
    g_autofree char *errors = text_from_bytes(slice_of_bytes(outcome->errors), MB);
    return search_first(pattern, errors, NULL) ?: search_first(pattern, words, NULL) ?: search_first("AttributeError: module '\\w+' has no attribute '(\\w+)'", words, NULL);
}

char *unit_test_find_place(const Case *test, const char *words, const FileSet *files)
{
    TraceSyntax syntax = test->build->framework->language->uncaught.trace;
    syntax.frame = PLACE;
    return trace_find_place(syntax, words ?: "", files);
}

// NULL if the words tell of no exception, or the part is empty.
static char *find_thrown(const Framework *framework, const char *words, const char *part)
{
    g_autoptr(GRegex) regex =
        g_regex_new(framework->thrown ?: "(*FAIL)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *found =
        g_regex_match(regex, words, 0, &match) ? g_match_info_fetch_named(match, part) : NULL;
    return found && *found ? text_from_bytes(slice_of_string(found), EXCEPTION_BYTES_MAX) : NULL;
}

static Cause cause_of_failure(const Case *test, const char *words, bool has_run)
{
    const Framework *framework = test->build->framework;
    char *type = find_thrown(framework, words, "type");
    char *message = find_thrown(framework, words, "message");
    if (!has_run)
        return (Cause){CAUSE_TEST_NOT_STARTED, .subject = type, .remark = message};
    char *name = text_label(test->checks.unit_test);
    if (type)
        return (Cause){CAUSE_EXCEPTION_IN_TEST, .subject = name, .detail = type, .remark = message};
    return (Cause){CAUSE_ASSERTION, .subject = name, .remark = message,
                   .detail = unit_test_find_place(test, words, test->build->files)};
}

void unit_test_judge(const Case *test, const Outcome *outcome, Judgement *judgement)
{
    g_autoptr(GPtrArray) reported = framework_read_report(
        test->build->framework, test->build->tests, fileset_get(outcome->files, FRAMEWORK_REPORT));
    g_autoptr(GString) words = g_string_new(NULL);
    bool has_run = false, has_failed = false;
    // What fails before the test, such as an import, is reported under another name.
    for (guint i = 0; reported && i < reported->len; i++) {
        const ReportedTest *one = reported->pdata[i];
        has_run |= is_named(one, test->checks.unit_test) && !one->was_skipped;
        has_failed |= one->has_failed;
        g_string_append(words, one->words->str);
    }
    // The report of a leak takes the place of the exit code.
    bool has_code = !judge_finds_leak(test, outcome);
    if (has_run && !has_failed && (outcome->exit_code == 0 || !has_code))
        return;

    judgement->verdict = VERDICT_WRONG_OUTPUT;
    judgement->is_settled = true;
    g_string_replace(words, COMMAND_PROGRAM "/", "", 0);
    g_autofree char *safe = text_from_bytes(slice_trim(slice_of_string(words->str)), MB);
    g_autofree char *whole = runner_hide_paths(safe);
    char *undefined = find_undefined(outcome, whole);
    if (undefined)
        judgement->cause = (Cause){CAUSE_UNDEFINED, .subject = undefined};
    else if (has_failed)
        judgement->cause = cause_of_failure(test, whole, has_run);
    else if (reported && !has_run)
        judgement->cause =
            (Cause){CAUSE_TEST_NOT_RUN, .subject = text_label(test->checks.unit_test)};
    else
        judgement->cause =
            (Cause){CAUSE_EXIT_IN_TEST,
                    .subject = has_code ? g_strdup_printf("%d", outcome->exit_code) : NULL};
    if (*whole && !undefined)
        judgement->details = text_from_bytes(slice_of_string(whole), WORDS_BYTES_MAX);
}
