// The Test Anything Protocol. A deduction is one more failed test.
#include "report/feedback.h"
#include "report/json.h"

static void start_test(GString *out, bool ok, size_t number, const char *name)
{
    g_autoptr(GString) escaped = g_string_new(name);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "#", "\\#", 0);
    g_string_replace(escaped, "\n", " ", 0);
    g_string_append_printf(out, "%s %zu - %s", ok ? "ok" : "not ok", number, escaped->str);
}

// Takes `fields`, an object of scalars. A scalar in JSON is also one in YAML, and on one line.
static void write_yaml_block(GString *out, json_t *fields)
{
    g_string_append(out, "\n  ---\n");
    const char *key;
    json_t *value;
    json_object_foreach (fields, key, value) {
        g_string_append_printf(out, "  %s: ", key);
        json_print(out, value, 0);
        g_string_append_c(out, '\n');
    }
    g_string_append(out, "  ...\n");
    json_decref(fields);
}

static void write_case(GString *out, size_t number, const CaseResult *graded)
{
    bool skipped = graded->verdict == VERDICT_NOT_RUN;
    start_test(out, skipped || graded->verdict == VERDICT_PASS, number, graded->name);
    if (skipped) {
        g_string_append(out, " # SKIP hidden, and not run here\n");
        return;
    }
    if (graded->extra_credit && graded->verdict != VERDICT_PASS)
        g_string_append(out, " # TODO extra credit");
    json_t *score = graded->verdict == VERDICT_ERROR ? NULL : json_points(graded->score);
    json_t *fields = json_pack("{ss so* so}", "verdict", verdict_name(graded->verdict), "score",
                               score, "max_score", json_points(graded->max_score));
    const Failure *failure = graded->failure;
    if (failure) {
        json_object_update_new(fields,
                               json_pack("{ss ss* ss*}", "message", feedback_headline(graded),
                                         "input", failure->input, "hint", failure->hint));
        json_object_update_new(fields, difference_to_json(failure->difference));
    }
    write_yaml_block(out, fields);
}

static void write_comments(GString *out, const Result *result)
{
    g_autoptr(GString) remarks = g_string_new(NULL);
    Pen pen = {.out = remarks};
    feedback_remarks(&pen, result);
    feedback_total(&pen, result);
    Slice line;
    for (Slice rest = slice_of_string(remarks->str); slice_next_line(&rest, &line);)
        if (line.length > 0)
            g_string_append_printf(out, "# %.*s\n", (int)line.length, line.data);
}

void report_tap(GString *out, const StudentView *view, G_GNUC_UNUSED const ReportOptions *options)
{
    const Result *result = student_view_content(view);
    g_autoptr(GString) tests = g_string_new(NULL);
    size_t count = 0;
    FOR_EACH (const CaseResult *, graded, result->cases)
        write_case(tests, ++count, graded);
    g_auto(Ledger) ledger = ledger_of(result);
    for (const LedgerLine *line = ledger.lines; line < ledger.lines + ledger.count; line++) {
        if (ledger_line_is_deduction(line)) {
            start_test(tests, false, ++count, line->name);
            write_yaml_block(tests, json_pack("{so ss*}", "score", json_points(line->points),
                                              "message", line->note));
        }
    }

    // This is valid TAP 14 too, but readers of 13, such as Debian 12's prove, refuse that number.
    g_string_append_printf(out, "TAP version 13\n1..%zu\n%s", count, tests->str);
    write_comments(out, result);
    if (result->error)
        g_string_append(out, "Bail out! The submission could not be graded.\n");
}
