// The class at a glance, for a terminal.
#include "base/text.h"
#include "report/class/class.h"
#include "report/class/tally.h"
#include "report/draw.h"

#define BAR_COLUMNS 20
#define MAX_ALIGNED_NAME_COLUMNS 40
#define MAX_CASES 30
#define MAX_MISTAKES 5
#define MAX_ZERO_CAUSES 10
#define MAX_WARNINGS 5

static void write_more(Pen *pen, size_t count, size_t shown)
{
    if (count > shown)
        pen_line(pen, DRAW_INDENT, INK_FAINT, "… and %zu more in report.html", count - shown);
}

static void write_heading(Pen *pen, const char *heading)
{
    pen_end_line(pen);
    pen_line(pen, 0, INK_STRONG, "%s", heading);
}

static void write_scores(Pen *pen, const Tally *tally, const GPtrArray *results)
{
    const Result *first = results->len ? results->pdata[0] : NULL;
    if (first && first->suite)
        pen_print(pen, INK_STRONG, "%s — ", first->suite);
    pen_line(pen, 0, INK_STRONG, "%u student%s", results->len, text_plural(results->len));
    const GArray *scores = tally->scores;
    if (scores->len > 0)
        pen_line(
            pen, DRAW_INDENT, INK_PLAIN,
            "Out of %s: mean %s, median %s, lowest %s, highest %s; %zu with full marks",
            points_format(tally->max_score).text, points_format(tally->mean).text,
            points_format(tally->median).text, points_format(g_array_index(scores, Points, 0)).text,
            points_format(g_array_index(scores, Points, scores->len - 1)).text, tally->full_marks);
    if (tally->unmarked_points > 0)
        pen_line(pen, DRAW_INDENT, INK_WARNING,
                 "That is before marking: up to %s of those points are still to come",
                 points_format(tally->unmarked_points).text);
    if (tally->extra_points > 0)
        pen_line(pen, DRAW_INDENT, INK_PLAIN, "Extra credit adds up to %s beyond that",
                 points_format(tally->extra_points).text);
}

static void write_bar(Pen *pen, int percent)
{
    g_autoptr(GString) bar = g_string_new(NULL);
    for (int i = 0; i < BAR_COLUMNS; i++)
        g_string_append(bar, i < percent * BAR_COLUMNS / 100 ? "█" : "░");
    pen_print(pen, percent >= 50 ? INK_GOOD : INK_BAD, "%s", bar->str);
}

static void write_pass_rates(Pen *pen, const GPtrArray *cases)
{
    size_t shown = MIN(cases->len, MAX_CASES);
    size_t name_columns = 0;
    size_t most_ran = 0;
    for (size_t i = 0; i < shown; i++) {
        const CaseTally *counts = cases->pdata[i];
        name_columns = MAX(name_columns, pen_width(slice_of_string(counts->sample->name)));
        most_ran = MAX(most_ran, counts->ran);
    }
    if (most_ran == 0)
        return;

    write_heading(pen, "Passed, of the programs that ran");
    for (size_t i = 0; i < shown; i++) {
        const CaseTally *counts = cases->pdata[i];
        int percent = case_pass_percent(counts);
        pen_indent(pen, DRAW_INDENT);
        pen_print(pen, INK_PLAIN, "%s  ", counts->sample->name);
        pen_indent(pen, DRAW_INDENT + MIN(name_columns, MAX_ALIGNED_NAME_COLUMNS) + 2);
        write_bar(pen, percent);
        pen_print(pen, INK_PLAIN, " %3d%%  %zu/%zu", percent, counts->passed, counts->ran);
        if (counts->sample->extra_credit)
            pen_print(pen, INK_FAINT, "  extra credit");
        pen_end_line(pen);
    }
    write_more(pen, cases->len, shown);
}

static void write_mistakes(Pen *pen, const GPtrArray *mistakes)
{
    for (guint i = 0; i < MIN(mistakes->len, MAX_MISTAKES); i++) {
        const SharedMistake *mistake = mistakes->pdata[i];
        if (mistake->students->len < 2)
            break;
        if (i == 0)
            write_heading(pen, "Commonest mistakes");
        g_autofree char *description = mistake_headline(mistake, '`');
        pen_item(pen, DRAW_INDENT, INK_FAINT, "•", description);
    }
}

static void write_warnings(Pen *pen, const GPtrArray *mistakes)
{
    size_t count = 0;
    FOR_EACH (const SharedMistake *, mistake, mistakes)
        FOR_EACH (const MistakePlace *, place, mistake->places) {
            g_autofree char *warning = mistake_place_warning(place);
            if (!warning || count++ >= MAX_WARNINGS)
                continue;
            if (count == 1)
                write_heading(pen, "Warnings");
            pen_line(pen, DRAW_INDENT, INK_WARNING, "%s", warning);
        }
    write_more(pen, count, MAX_WARNINGS);
}

static bool has_no_score(const Result *result)
{
    return result->error;
}

static bool has_nothing_to_run(const Result *result)
{
    return !result->error && student_trouble(result);
}

static bool has_penalty(const Result *result)
{
    return result_total(result, LEDGER_PENALTY) < 0;
}

static bool is_late(const Result *result)
{
    return result->late;
}

static void write_zeros(Pen *pen, const GPtrArray *results)
{
    g_autoptr(GPtrArray) groups = zeros_by_cause(results);
    if (groups->len > 0)
        write_heading(pen, "Zeros, by cause");
    for (guint i = 0; i < MIN(groups->len, MAX_ZERO_CAUSES); i++) {
        const ZeroGroup *group = groups->pdata[i];
        g_autoptr(GPtrArray) labels = strings_new();
        for (guint j = 0; j < group->students->len; j++)
            g_ptr_array_add(
                labels, student_label(results->pdata[g_array_index(group->students, guint, j)]));
        g_autofree char *names = text_list(labels);
        pen_indent(pen, DRAW_INDENT);
        pen_print(pen, INK_BAD, "%u ×", labels->len);
        pen_line(pen, pen->column + 1, INK_PLAIN, "%s", group->cause);
        pen_line(pen, DRAW_INDENT + 4, INK_FAINT, "%s", names);
    }
    write_more(pen, groups->len, MAX_ZERO_CAUSES);
}

static void write_choices(Pen *pen, const GPtrArray *results)
{
    size_t count = 0;
    FOR_EACH (const Result *, result, results) {
        if ((result->set_aside->len == 0 && !result_program_is_in_doubt(result)) ||
            result_find_mark(result, MARK_PROGRAM, NULL))
            continue;
        if (count++ == 0)
            write_heading(pen, "Where pegmark had to choose the program");
        g_autofree char *label = student_label(result);
        g_autofree char *others = text_list(result->set_aside);
        pen_hang(pen, DRAW_INDENT);
        pen_print(pen, INK_PLAIN, "%s: %s%s%s", label, result->program ?: "no file",
                  *others ? ", not " : "", others);
        g_autofree char *tied = text_list(result->program_in_doubt);
        if (result_program_is_in_doubt(result))
            pen_print(pen, INK_WARNING,
                      "; only hidden cases tell %s apart, so name one as the mark `program`", tied);
        pen_end_line(pen);
    }
}

static void write_bypasses(Pen *pen, const GPtrArray *results)
{
    size_t count = 0;
    FOR_EACH (const Result *, result, results) {
        const char *reason = student_bypass(result);
        if (!reason)
            continue;
        if (count++ == 0)
            write_heading(pen, "Where a check was bypassed");
        g_autofree char *label = student_label(result);
        pen_hang(pen, DRAW_INDENT);
        pen_print(pen, INK_WARNING, "%s: %s", label, reason);
        pen_end_line(pen);
    }
}

static void write_attention(Pen *pen, const GPtrArray *results)
{
    static const struct {
        const char *words;
        Ink ink;
        bool (*applies)(const Result *);
    } kinds[] = {
        {"without a score", INK_BAD, has_no_score},
        {"with no program that builds", INK_BAD, has_nothing_to_run},
        {"with marks in conflict", INK_BAD, result_has_conflict},
        {"whose program is in doubt", INK_WARNING, result_program_is_in_doubt},
        {"penalized by a rule", INK_WARNING, has_penalty},
        {"with findings to review", INK_WARNING, student_needs_review},
        {"not fully marked", INK_WARNING, result_is_unmarked},
        {"late", INK_PLAIN, is_late},
    };
    size_t listed = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(GPtrArray) labels = strings_new();
        FOR_EACH (const Result *, result, results)
            if (kinds[i].applies(result))
                g_ptr_array_add(labels, student_label(result));
        if (labels->len == 0)
            continue;
        g_autofree char *names = text_list(labels);
        if (listed++ == 0)
            write_heading(pen, "Worth a look");
        pen_hang(pen, DRAW_INDENT);
        pen_print(pen, kinds[i].ink, "%u %s:", labels->len, kinds[i].words);
        pen_print(pen, INK_PLAIN, " %s", names);
        pen_end_line(pen);
    }
}

void report_class_summary(GString *out, const GPtrArray *results, const ReportOptions *options)
{
    Pen pen = pen_new(out, options);
    g_autoptr(Tally) tally = tally_new(results);
    write_scores(&pen, tally, results);
    write_pass_rates(&pen, tally->cases);
    write_mistakes(&pen, tally->mistakes);
    write_warnings(&pen, tally->mistakes);
    write_zeros(&pen, results);
    write_choices(&pen, results);
    write_bypasses(&pen, results);
    write_attention(&pen, results);
}
