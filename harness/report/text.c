// The report that a student reads, on a terminal or as a feedback file.
#include "base/text.h"
#include "report/draw.h"
#include "report/feedback.h"
#include "report/mistake.h"

#define MAX_ALIGNED_NAME_COLUMNS 56

static void write_title(Pen *pen, const Result *result)
{
    const char *who = result->name ?: result->student ?: result->submission;
    pen_indent(pen, 0);
    if (result->suite)
        pen_print(pen, INK_STRONG, "%s", result->suite);
    if (who)
        pen_print(pen, INK_PLAIN, "%s%s", result->suite ? " — " : "", who);
    if (result->lateness.has_policy ? result_days_late(result) > 0 : result->late)
        pen_print(pen, INK_WARNING, " (late)");
    pen_end_line(pen);
    pen_end_line(pen);
}

static char *spell_points(const CaseResult *graded)
{
    bool has_score = verdict_has_score(graded->verdict);
    return g_strdup_printf("%s/%s", has_score ? points_format(graded->score).text : "-",
                           points_format(graded->max_score).text);
}

static void write_case_line(Pen *pen, const CaseResult *graded, size_t slash_column,
                            size_t verdict_column)
{
    bool passed = graded->verdict == VERDICT_PASS;
    bool skipped = graded->verdict == VERDICT_NOT_RUN;
    Ink ink = passed ? INK_GOOD : skipped ? INK_FAINT : INK_BAD;
    g_autofree char *points = spell_points(graded);

    pen_indent(pen, DRAW_INDENT);
    pen_print(pen, ink, passed ? "✓" : skipped ? "-" : "✗");
    pen_indent(pen, pen->column + 1);
    pen_print(pen, INK_PLAIN, "%s  ", graded->name);
    pen_indent(pen, slash_column - strcspn(points, "/"));
    pen_print(pen, INK_PLAIN, "%s  ", points);
    pen_indent(pen, verdict_column);
    if (!passed)
        pen_print(pen, ink, "%s%s", verdict_words(graded->verdict),
                  graded->hidden || graded->extra_credit ? " " : "");
    if (graded->extra_credit)
        pen_print(pen, INK_FAINT, graded->hidden ? "(extra credit, hidden)" : "(extra credit)");
    else if (graded->hidden)
        pen_print(pen, INK_FAINT, "(hidden)");
    pen_end_line(pen);
}

static void write_case_lines(Pen *pen, const GPtrArray *cases)
{
    size_t name_columns = 0;
    size_t before_slash = 0;
    size_t from_slash = 0;
    FOR_EACH (const CaseResult *, graded, cases) {
        g_autofree char *points = spell_points(graded);
        name_columns = MAX(name_columns, pen_width(slice_of_string(graded->name)));
        before_slash = MAX(before_slash, strcspn(points, "/"));
        from_slash = MAX(from_slash, strlen(strchr(points, '/')));
    }
    size_t slash_column =
        DRAW_INDENT + 2 + MIN(name_columns, MAX_ALIGNED_NAME_COLUMNS) + 2 + before_slash;
    for (guint i = 0; i < cases->len; i++)
        write_case_line(pen, cases->pdata[i], slash_column, slash_column + from_slash + 2);
    if (cases->len > 0)
        pen_end_line(pen);
}

// The explained cases in groups (arrays of CaseResult) that made one mistake, in the suite's order.
static GPtrArray *group_by_mistake(const GPtrArray *cases)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = string_table_new();
    FOR_EACH (CaseResult *, graded, cases) {
        if (!graded->failure)
            continue;
        g_autofree char *key = cause_key(&graded->failure->cause, CAUSE_IN_ONE_PROGRAM);
        GPtrArray *group = key ? g_hash_table_lookup(by_key, key) : NULL;
        if (!group) {
            group = g_ptr_array_new();
            g_ptr_array_add(groups, group);
            if (key)
                g_hash_table_insert(by_key, g_steal_pointer(&key), group);
        }
        g_ptr_array_add(group, graded);
    }
    return groups;
}

// A hint is about what its own case tests. It is beside the point where that case goes wrong on the
// very line that the first does, and before any input or nowhere else.
static bool tests_more(const CaseResult *follower, const CaseResult *first)
{
    const Difference *difference = follower->failure->difference;
    return !mistake_line(follower) || mistake_line(follower) != mistake_line(first) ||
           (difference->after_input && difference->count > 1);
}

// Names the cases of a group after the first, and gives each hint that the first did not.
static void write_followers(Pen *pen, const GPtrArray *group)
{
    size_t count = group->len - 1;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 1; i < group->len; i++)
        g_string_append_printf(names, "%s%s", i > 1 ? ", " : "",
                               ((const CaseResult *)group->pdata[i])->name);
    pen_line(pen, DRAW_INDENT, INK_STRONG, "%zu more case%s fail%s in the same way: %s", count,
             text_plural(count), count == 1 ? "s" : "", names->str);

    g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < group->len; i++) {
        const CaseResult *graded = group->pdata[i];
        char *hint = graded->failure->hint;
        if (hint && (i == 0 || tests_more(graded, group->pdata[0])) &&
            g_hash_table_add(given, hint) && i > 0) {
            g_autofree char *trimmed = g_strchomp(g_strdup(hint));
            pen_line(pen, DRAW_INDENT + 2, INK_FAINT, "Hint for %s: %s", graded->name, trimmed);
        }
    }
}

static void write_group(Pen *pen, const GPtrArray *group)
{
    const CaseResult *first = group->pdata[0];
    pen_print(pen, INK_BAD, "✗");
    pen_indent(pen, DRAW_INDENT);
    pen_print(pen, INK_STRONG, "%s", first->name);
    if (first->failure->description) {
        g_autofree char *trimmed = g_strchomp(g_strdup(first->failure->description));
        pen_print(pen, INK_PLAIN, ": %s", trimmed);
    }
    pen_end_line(pen);
    feedback_failure(pen, first->failure);
    if (group->len > 1)
        write_followers(pen, group);
    pen_end_line(pen);
}

void report_text(GString *out, const StudentView *view, const ReportOptions *options)
{
    const Result *result = student_view_content(view);
    Pen pen = pen_new(out, options);
    write_title(&pen, result);
    write_case_lines(&pen, result->cases);
    g_autoptr(GPtrArray) groups = group_by_mistake(result->cases);
    for (guint i = 0; i < groups->len; i++)
        write_group(&pen, groups->pdata[i]);
    feedback_remarks(&pen, result);
    feedback_total(&pen, result);
}
