#include "author/summary.h"

#include "base/text.h"
#include "base/version.h"
#include "report/draw.h"
#include "report/json.h"

enum {
    MAX_NAME_COLUMNS = 56,
    MAX_MESSAGE_BYTES = 4000
};

Summary *summary_new(void)
{
    Arena *arena = arena_new();
    Summary *summary = ARENA_NEW(arena, Summary);
    *summary =
        (Summary){arena, arena_array(arena), arena_array(arena), .findings = arena_array(arena)};
    return summary;
}

void summary_free(Summary *summary)
{
    arena_free(summary->arena);
}

void summary_count(Summary *summary, const Suite *suite)
{
    summary->case_count = suite->cases->len;
    summary->max_score = suite_max_score(suite);
    FOR_EACH (const Case *, test, suite->cases) {
        summary->hidden_count += test->worth.hidden;
        summary->hidden_score +=
            test->worth.hidden && !test->worth.extra_credit ? test->worth.points : 0;
    }
}

CaseSummary *summary_add_case(Summary *summary, const Case *test)
{
    CaseSummary *added = ARENA_NEW(summary->arena, CaseSummary);
    *added = (CaseSummary){test->name, test->worth.hidden, test->worth.points,
                           .file = arena_take(summary->arena, text_label(test->place.file))};
    g_ptr_array_add(summary->cases, added);
    return added;
}

Remark *summary_add_finding(Summary *summary, const char *kind, const Case *test,
                            const char *format, ...)
{
    Arena *arena = summary->arena;
    Slice message = slice_of_string(arena_take(arena, FORMATTED(format)));
    Remark *remark = ARENA_NEW(arena, Remark);
    *remark = (Remark){kind, test ? test->name : NULL,
                       test ? arena_take(arena, place_format(test->place)) : NULL,
                       .message = arena_take(arena, text_from_bytes(message, MAX_MESSAGE_BYTES))};
    g_ptr_array_add(summary->findings, remark);
    return remark;
}

Remark *summary_add_change(Summary *summary, const char *kind, const Case *test, const char *path)
{
    Remark *remark = ARENA_NEW(summary->arena, Remark);
    *remark = (Remark){kind, test ? test->name : NULL,
                       .place = arena_take(summary->arena, text_label(path))};
    g_ptr_array_add(summary->changes, remark);
    return remark;
}

static void draw_cases(Pen *pen, const GPtrArray *cases)
{
    size_t name_width = 0, points_width = 0;
    FOR_EACH (const CaseSummary *, test, cases) {
        name_width = MAX(name_width, pen_width(slice_of_string(test->name)));
        points_width = MAX(points_width, strlen(points_format(test->points).text));
    }
    FOR_EACH (const CaseSummary *, test, cases) {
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
    FOR_EACH (const Remark *, change, summary->changes)
        draw_change(&pen, change);
    FOR_EACH (const Remark *, finding, summary->findings) {
        start_paragraph(&pen);
        draw_finding(&pen, finding);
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
