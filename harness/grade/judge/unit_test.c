#include "grade/judge/unit_test.h"

#include "base/search.h"
#include "base/text.h"
#include "source/frameworks/report.h"

enum {
    WORDS_BYTES_MAX = 2000,
};

// A name may leave out the class.
static bool is_named(const ReportedTest *reported, const char *name)
{
    g_autofree char *tail = g_strconcat(".", name, NULL);
    g_autofree char *instance = g_strconcat(name, "[", NULL);
    return g_str_equal(reported->name, name) || g_str_has_suffix(reported->name, tail) ||
           g_str_has_prefix(reported->name, instance);
}

static char *describe_undefined(const Outcome *outcome, const char *words)
{
    const char *pattern = "(?m)" FRAMEWORK_UNDEFINED "([^\\n]{1,200})$";
    g_autofree char *errors = text_from_bytes(slice_of_bytes(outcome->errors), MB);
    g_autofree char *name = search_first(pattern, errors, NULL) ?: search_first(pattern, words, NULL) ?: search_first("AttributeError: module '\\w+' has no attribute '(\\w+)'", words, NULL);
    return name ? g_strdup_printf("This test needs `%s`, which is never defined.", name) : NULL;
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
    if (has_run && !has_failed && outcome->exit_code == 0)
        return;

    judgement->verdict = VERDICT_WRONG_OUTPUT;
    judgement->lacks_test = reported && !has_run && !has_failed;
    g_string_replace(words, COMMAND_PROGRAM "/", "", 0);
    g_autofree char *shown =
        text_from_bytes(slice_trim(slice_of_string(words->str)), WORDS_BYTES_MAX);
    judgement->message = describe_undefined(outcome, words->str);
    judgement->details = *shown && !judgement->message ? runner_hide_paths(shown) : NULL;
    if (judgement->message)
        return;
    if (has_failed)
        judgement->message = g_strdup(has_run ? "The test failed." : "The test could not start.");
    else if (judgement->lacks_test)
        judgement->message = g_strdup("The test did not run.");
    else
        judgement->message =
            g_strdup_printf("The program exited with code %d before the test was over; a function "
                            "that is tested must return, not exit.",
                            outcome->exit_code);
}
