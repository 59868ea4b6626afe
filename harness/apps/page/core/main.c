// `pegmark check`, as the page calls it. The suite and the student's files lie in memory that
// Emscripten shows as a file system.
#include "apps/page/core/browser_runner.h"
#include "apps/page/core/caveats.h"
#include "apps/page/core/imports.h"
#include "base/text.h"
#include "grade/grade.h"
#include "grade/result/student_view.h"
#include "report/json.h"

#define SUITE_PATH "/suite/cases.yaml"

// The check under way, since GradeOptions.on_case is given only the result.
static struct {
    const Suite *suite;
    Runner *runner;
    unsigned caveats;
    const char *doubt;
} check;

// The ways in which the browser may be the cause of this failure.
static json_t *caveats_to_json(const CaseResult *graded)
{
    json_t *list = json_array();
    const Case *test = cases_find(check.suite->cases, graded->name);
    const char *of_the_run = test ? browser_runner_caveat(check.runner, &test->run) : NULL;
    if (of_the_run)
        json_array_append_new(list, json_string(of_the_run));
    g_autoptr(GPtrArray) of_sources = caveats_explaining(check.caveats, graded);
    for (guint i = 0; i < of_sources->len; i++)
        json_array_append_new(list, json_string(of_sources->pdata[i]));
    return list;
}

// The JSON of `check --format json`, with what site/results.js needs beyond it.
static void show(const Result *whole)
{
    g_autoptr(StudentView) view = student_view_new(whole, SHOW_PUBLIC);
    const Result *result = student_view_content(view);
    g_autoptr(json_t) json = result_to_json(result);
    json_object_update_new(
        json, json_pack("{si ss*}", "due", (int)check.suite->cases->len, "doubt", check.doubt));
    for (guint i = 0; i < result->cases->len; i++) {
        const CaseResult *graded = result->cases->pdata[i];
        json_t *object = json_array_get(json_object_get(json, "cases"), i);
        json_object_set_new(object, "words", json_string(verdict_words(graded->verdict)));
        g_autofree char *mistake =
            graded->failure ? cause_key(&graded->failure->cause, CAUSE_IN_ONE_PROGRAM) : NULL;
        if (graded->failure)
            json_object_update_new(
                object, json_pack("{so so ss*}", "failure", failure_to_page_json(graded->failure),
                                  "caveats", caveats_to_json(graded), "mistake", mistake));
    }
    g_autoptr(GString) text = g_string_new(NULL);
    json_print(text, json, JSON_COMPACT);
    page_show(text->str);
}

static void show_problem(const GError *error)
{
    g_autofree char *words = text_from_bytes(slice_of_string(error->message), 2 * KB);
    g_autoptr(json_t) json = json_pack("{ss}", "problem", words);
    g_autoptr(GString) text = g_string_new(NULL);
    json_print(text, json, JSON_COMPACT);
    page_show(text->str);
}

// What the browser cannot do says nothing about the program.
static Result *result_not_run(const Submission *submission, const GError *cause)
{
    Result *result = grade_without_score(check.suite, submission, cause);
    for (guint i = 0; i < result->cases->len; i++)
        ((CaseResult *)result->cases->pdata[i])->verdict = VERDICT_NOT_RUN;
    return result;
}

// Checks the files and folders of the current folder. The last result that it shows is the whole.
void page_check(void);
void page_check(void)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_autoptr(GDir) here = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(here));)
        g_ptr_array_add(paths, g_strdup(name));
    text_sort(paths);

    g_autoptr(GError) error = NULL;
    g_autoptr(Suite) suite = suite_load(SUITE_PATH, SUITE_FOR_GRADING, &error);
    g_autoptr(Submission) submission =
        suite ? submission_load((char *const *)paths->pdata, NULL, &error) : NULL;
    if (!submission) {
        show_problem(error);
        return;
    }
    g_autoptr(Runner) runner = browser_runner_new();
    check.suite = suite;
    check.runner = runner;
    check.caveats = caveats_of_sources(submission->files);
    check.doubt = caveats_take_doubt(&check.caveats, suite);

    g_auto(Grader) grader = grader_for(suite, runner);
    GradeOptions options = {.explained = EXPLAIN_PUBLIC_CASES, .on_case = show};
    g_autoptr(Result) result = grade_submission(&grader, submission, &options, &error)
                                   ?: result_not_run(submission, error);
    result_note_manual_items(result, suite);
    show(result);
}
