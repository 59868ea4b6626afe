// Gradescope's results.json.
#include "report/feedback.h"
#include "report/json.h"

static json_t *test_to_json(const CaseResult *graded, guint number, const ReportOptions *options)
{
    bool passed = graded->verdict == VERDICT_PASS;
    g_autoptr(GString) output = g_string_new(NULL);
    Pen pen = {.out = output};
    if (!passed)
        pen_line(&pen, 0, INK_PLAIN, "✗ %s", verdict_words(graded->verdict));
    if (graded->failure)
        feedback_failure(&pen, graded->failure);

    const char *visibility = graded->hidden ? options->hidden_visibility : NULL;
    return json_pack("{ss so so so ss ss ss ss}", "name", graded->name, "number",
                     json_sprintf("%u", number), "score", json_points(graded->score), "max_score",
                     json_points(graded->extra_credit ? 0 : graded->max_score), "status",
                     passed ? "passed" : "failed", "output", output->str, "output_format", "text",
                     "visibility", visibility ?: "visible");
}

void report_gradescope(GString *out, const StudentView *view, const ReportOptions *options)
{
    const Result *result = student_view_content(view);
    g_autoptr(GString) output = g_string_new(NULL);
    Pen pen = {.out = output};
    feedback_remarks(&pen, result);
    // A total stays out of the text, where it would give away hidden cases that are not visible.
    if (result->error)
        feedback_total(&pen, result);
    else
        feedback_beyond_cases(&pen, result);
    g_autoptr(json_t) document = json_pack("{ss ss ss}", "output", output->str, "output_format",
                                           "text", "stdout_visibility", "hidden");

    // Gradescope drops a file that has neither a score nor tests, and the reason with it.
    if (result->error) {
        json_object_set_new(document, "tests",
                            json_pack("[{ss si si ss ss}]", "name", GRADESCOPE_NOT_GRADED, "score",
                                      0, "max_score", 0, "status", "failed", "visibility",
                                      "visible"));
    } else {
        json_t *tests = json_array();
        for (guint i = 0; i < result->cases->len; i++) {
            const CaseResult *graded = result->cases->pdata[i];
            if (graded->verdict != VERDICT_NOT_RUN)
                json_array_append_new(tests, test_to_json(graded, i + 1, options));
        }
        json_object_set_new(document, "score", json_points(result_score(result)));
        json_object_set_new(document, "tests", tests);
    }
    json_print_document(out, document);
}
