// JUnit XML. A deduction, and an error that no case stands for, each become a test case too.
#include "report/feedback.h"

typedef enum {
    STATUS_PASSED,
    STATUS_FAILURE,
    STATUS_ERROR,
    STATUS_SKIPPED,
    STATUSES
} TestStatus;

typedef struct {
    GString *body;
    const char *suite;
    size_t counts[STATUSES];
} TestSuite;

typedef struct {
    const char *name;
    TestStatus status;
    const char *type, *message, *details;
    Points score, max_score;
} TestCase;

G_GNUC_PRINTF(2, 3) static void append_escaped(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, markup);
}

static void append_points(GString *out, int indent, Points score, Points max_score)
{
    g_string_append_printf(out,
                           "%*s<properties><property name=\"score\" value=\"%s\"/>"
                           "<property name=\"max_score\" value=\"%s\"/></properties>\n",
                           indent, "", points_format(score).text, points_format(max_score).text);
}

static void add_test_case(TestSuite *suite, TestCase test)
{
    static const char *const elements[] = {
        [STATUS_FAILURE] = "failure", [STATUS_ERROR] = "error", [STATUS_SKIPPED] = "skipped"};
    suite->counts[test.status]++;
    append_escaped(suite->body, "    <testcase name=\"%s\" classname=\"%s\">\n", test.name,
                   suite->suite);
    if (test.status != STATUS_ERROR)
        append_points(suite->body, 6, test.score, test.max_score);
    if (test.status != STATUS_PASSED)
        append_escaped(suite->body, "      <%s type=\"%s\" message=\"%s\">%s</%s>\n",
                       elements[test.status], test.type, test.message, test.details ?: "",
                       elements[test.status]);
    g_string_append(suite->body, "    </testcase>\n");
}

static TestStatus status_of(const CaseResult *graded)
{
    if (graded->verdict == VERDICT_PASS || graded->verdict == VERDICT_ERROR)
        return graded->verdict == VERDICT_PASS ? STATUS_PASSED : STATUS_ERROR;
    return graded->verdict == VERDICT_NOT_RUN || graded->extra_credit ? STATUS_SKIPPED
                                                                      : STATUS_FAILURE;
}

static void add_case(TestSuite *suite, const CaseResult *graded)
{
    g_autoptr(GString) details = g_string_new(NULL);
    if (graded->failure)
        feedback_failure(&(Pen){.out = details}, graded->failure);
    add_test_case(suite, (TestCase){graded->name, status_of(graded), verdict_name(graded->verdict),
                                    feedback_headline(graded), details->str, graded->score,
                                    graded->max_score});
}

void report_junit(GString *out, const StudentView *view, G_GNUC_UNUSED const ReportOptions *options)
{
    const Result *result = student_view_content(view);
    g_autoptr(GString) body = g_string_new(NULL);
    TestSuite suite = {.body = body, .suite = result->suite ?: "pegmark"};
    FOR_EACH (const CaseResult *, graded, result->cases)
        add_case(&suite, graded);
    g_auto(Ledger) ledger = ledger_of(result);
    for (const LedgerLine *line = ledger.lines; line < ledger.lines + ledger.count; line++)
        if (ledger_line_is_deduction(line))
            add_test_case(&suite, (TestCase){line->name, STATUS_FAILURE, "penalty",
                                             line->note ?: "", .score = line->points});
    if (result->error && suite.counts[STATUS_ERROR] == 0)
        add_test_case(&suite, (TestCase){"pegmark", STATUS_ERROR, verdict_name(VERDICT_ERROR),
                                         .message = result->error});

    g_autoptr(GString) remarks = g_string_new(NULL);
    Pen pen = {.out = remarks};
    feedback_remarks(&pen, result);
    feedback_total(&pen, result);

    const size_t *counts = suite.counts;
    g_autofree char *totals =
        g_strdup_printf("tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\"",
                        counts[STATUS_PASSED] + counts[STATUS_FAILURE] + counts[STATUS_ERROR] +
                            counts[STATUS_SKIPPED],
                        counts[STATUS_FAILURE], counts[STATUS_ERROR], counts[STATUS_SKIPPED]);
    g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    g_string_append_printf(out, "<testsuites %s>\n  <testsuite %s", totals, totals);
    append_escaped(out, " name=\"%s\">\n", suite.suite);
    if (!result->error)
        append_points(out, 4, ledger.score, ledger.max_score);
    g_string_append(out, body->str);
    append_escaped(out, "    <system-out>%s</system-out>\n", remarks->str);
    g_string_append(out, "  </testsuite>\n</testsuites>\n");
}
