#include "author/summary.h"

#include "base/text.h"
#include "base/version.h"
#include "report/draw.h"
#include "report/json.h"

enum {
    MAX_NAME_COLUMNS = 40,
    MAX_MESSAGE_BYTES = 4000
};

static void case_summary_free(void *data)
{
    CaseSummary *test = data;
    FREE_ALL(test->name, test->file, test->input, test->output, test->call, test->returns, test);
}

static void remark_free(void *data)
{
    Remark *remark = data;
    g_clear_pointer(&remark->difference, difference_free);
    FREE_ALL(remark->case_name, remark->place, remark->message, remark);
}

Summary *summary_new(void)
{
    Summary *summary = g_new0(Summary, 1);
    summary->cases = g_ptr_array_new_with_free_func(case_summary_free);
    summary->changes = g_ptr_array_new_with_free_func(remark_free);
    summary->findings = g_ptr_array_new_with_free_func(remark_free);
    return summary;
}

void summary_free(Summary *summary)
{
    g_ptr_array_unref(summary->cases);
    g_ptr_array_unref(summary->changes);
    g_ptr_array_unref(summary->findings);
    g_free(summary);
}

void summary_count(Summary *summary, const Suite *suite)
{
    summary->case_count = suite->cases->len;
    summary->max_score = suite_max_score(suite);
    for (guint i = 0; i < suite->cases->len; i++) {
        const Case *test = suite->cases->pdata[i];
        summary->hidden_count += test->worth.hidden;
        summary->hidden_score +=
            test->worth.hidden && !test->worth.extra_credit ? test->worth.points : 0;
    }
}

CaseSummary *summary_add_case(Summary *summary, const Case *test)
{
    CaseSummary *added = g_new(CaseSummary, 1);
    *added = (CaseSummary){g_strdup(test->name), test->worth.hidden, test->worth.points,
                           .file = text_label(test->place.file)};
    g_ptr_array_add(summary->cases, added);
    return added;
}

static Remark *add_remark(GPtrArray *remarks, const char *kind, const Case *test)
{
    Remark *remark = g_new(Remark, 1);
    *remark = (Remark){kind, .case_name = test ? g_strdup(test->name) : NULL};
    g_ptr_array_add(remarks, remark);
    return remark;
}

Remark *summary_add_finding(Summary *summary, const char *kind, const Case *test,
                            const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Remark *remark = add_remark(summary->findings, kind, test);
    remark->place = test ? place_format(test->place) : NULL;
    remark->message = text_from_bytes(slice_of_string(message), MAX_MESSAGE_BYTES);
    return remark;
}

Remark *summary_add_change(Summary *summary, const char *kind, const Case *test, const char *path)
{
    Remark *remark = add_remark(summary->changes, kind, test);
    remark->place = text_label(path);
    return remark;
}

static void draw_cases(Pen *pen, const GPtrArray *cases)
{
    size_t name_width = 0, points_width = 0;
    for (guint i = 0; i < cases->len; i++) {
        const CaseSummary *test = cases->pdata[i];
        name_width = MAX(name_width, pen_width(slice_of_string(test->name)));
        points_width = MAX(points_width, strlen(points_format(test->points).text));
    }
    for (guint i = 0; i < cases->len; i++) {
        const CaseSummary *test = cases->pdata[i];
        pen_print(pen, INK_STRONG, "%s ", test->name);
        pen_indent(pen, MIN(name_width, MAX_NAME_COLUMNS) + 2);
        pen_print(pen, INK_PLAIN, "%*s", (int)points_width, points_format(test->points).text);
        pen_print(pen, INK_FAINT, "  %s  %s", test->hidden ? "hidden" : "public", test->file);
        pen_end_line(pen);
        draw_quotation(pen, "Call  ", test->call);
        draw_quotation(pen, "Value ", test->returns);
        draw_quotation(pen, "Input ", test->input); // as wide as the next
        draw_quotation(pen, "Output", test->output);
    }
}

static void draw_change(Pen *pen, const Remark *change)
{
    pen_print(pen, INK_GOOD, "%s", change->kind);
    pen_print(pen, INK_PLAIN, " %s", change->place);
    if (change->case_name)
        pen_print(pen, INK_FAINT, " for %s", change->case_name);
    pen_end_line(pen);
    if (change->difference)
        draw_difference(pen, change->difference, NULL);
}

static void draw_finding(Pen *pen, const Remark *finding)
{
    if (finding->case_name)
        pen_print(pen, INK_STRONG, "%s: %s: ", finding->place, finding->case_name);
    pen_print(pen, INK_WARNING, "warning: %s", finding->kind);
    pen_end_line(pen);
    pen_line(pen, DRAW_INDENT, INK_PLAIN, "%s", finding->message);
    if (finding->difference)
        draw_difference(pen, finding->difference, NULL);
}

static void start_paragraph(Pen *pen)
{
    if (pen->out->len > 0)
        pen_end_line(pen);
}

void summary_text(GString *out, const Summary *summary, const ReportOptions *options)
{
    Pen pen = pen_new(out, options);
    draw_cases(&pen, summary->cases);
    for (guint i = 0; i < summary->changes->len; i++)
        draw_change(&pen, summary->changes->pdata[i]);
    for (guint i = 0; i < summary->findings->len; i++) {
        start_paragraph(&pen);
        draw_finding(&pen, summary->findings->pdata[i]);
    }
    start_paragraph(&pen);
    if (summary->case_count > 0) {
        pen_print(&pen, INK_STRONG, "Total: %s point%s in %zu case%s",
                  points_format(summary->max_score).text,
                  summary->max_score == POINTS_ONE ? "" : "s", summary->case_count,
                  text_plural(summary->case_count));
        if (summary->hidden_count > 0)
            pen_print(&pen, INK_PLAIN, ", of which %s in %zu hidden case%s",
                      points_format(summary->hidden_score).text, summary->hidden_count,
                      text_plural(summary->hidden_count));
        pen_end_line(&pen);
    }
    if (summary->closing)
        pen_line(&pen, 0, INK_PLAIN, "%s", summary->closing);
}

static json_t *case_to_json(const void *data)
{
    const CaseSummary *test = data;
    return json_pack("{ss sb so ss ss* ss* ss* ss*}", "name", test->name, "hidden", test->hidden,
                     "max_score", json_points(test->points), "file", test->file, "input",
                     test->input, "output", test->output, "call", test->call, "returns",
                     test->returns);
}

static json_t *remark_to_json(const void *data)
{
    const Remark *remark = data;
    return json_pack("{ss ss* ss* ss* so*}", "kind", remark->kind, "case", remark->case_name,
                     "place", remark->place, "message", remark->message, "difference",
                     difference_to_json(remark->difference));
}

void summary_json(GString *out, const Summary *summary)
{
    g_autoptr(json_t) document =
        json_pack("{si so so sI so so so}", "format", PEGMARK_FORMAT, "max_score",
                  json_points(summary->max_score), "hidden_score",
                  json_points(summary->hidden_score), "case_count", (json_int_t)summary->case_count,
                  "cases", json_list(summary->cases, case_to_json), "changes",
                  json_list(summary->changes, remark_to_json), "findings",
                  json_list(summary->findings, remark_to_json));
    json_print_document(out, document);
}
