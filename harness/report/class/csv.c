// grades.csv: a row for each student and a column for each case.
#include "report/class/cells.h"
#include "report/class/class.h"
#include "report/class/tally.h"
#include "report/feedback.h"

static const char *const FIXED_COLUMNS[] = {"student", "name",       "score",  "max_score", "late",
                                            "penalty", "adjustment", "status", NULL};

static void add_points(GString *out, Points points)
{
    g_string_append_c(out, ',');
    g_string_append(out, points_format(points).text);
}

// No title may repeat one before it.
static void add_later_title(GString *out, const Tally *tally, const char *name)
{
    bool is_taken =
        g_strv_contains(FIXED_COLUMNS, name) || g_hash_table_contains(tally->by_name, name);
    g_autofree char *title = g_strconcat(name, is_taken ? " (mark)" : "", NULL);
    cell_add(out, title);
}

// Every result has the suite's manual items and its late policy, so `any` tells those columns.
static void write_header(GString *out, const Tally *tally, const Result *any)
{
    g_autofree char *fixed = g_strjoinv(",", (char **)FIXED_COLUMNS);
    g_string_append(out, fixed);
    FOR_EACH (const CaseTally *, counts, tally->cases) {
        const char *name = counts->sample->name;
        // A case named "score" must not be taken for the score.
        g_autofree char *title =
            g_strconcat(name, g_strv_contains(FIXED_COLUMNS, name) ? " (case)" : "", NULL);
        cell_add(out, title);
    }
    FOR_EACH (const StaffMark *, mark, any ? any->marks : NULL)
        if (mark->kind == MARK_MANUAL)
            add_later_title(out, tally, mark->item);
    if (any && any->lateness.has_policy) {
        add_later_title(out, tally, "days_late");
        add_later_title(out, tally, "late_penalty");
    }
    g_string_append_c(out, '\n');
}

static void write_row(GString *out, const Tally *tally, const Result *result)
{
    cell_append(out, result->student);
    cell_add(out, result->name);
    cell_add(out, result->error ? NULL : points_format(result_score(result)).text);
    add_points(out, result_max_score(result));
    cell_add(out, result->late ? "yes" : "no");
    add_points(out, -result_total(result, LEDGER_PENALTY));
    add_points(out, result_total(result, LEDGER_ADJUSTMENT));
    cell_add(out, student_status(result));

    g_autofree const CaseResult **cases = tally_align(tally, result);
    for (guint i = 0; i < tally->cases->len; i++) {
        bool has_score = cases[i] && verdict_has_score(cases[i]->verdict);
        cell_add(out, has_score ? points_format(cases[i]->score).text : NULL);
    }
    FOR_EACH (const StaffMark *, mark, result->marks)
        if (mark->kind == MARK_MANUAL)
            cell_add(out, mark->is_given ? points_format(mark->value).text : NULL);
    if (result->lateness.has_policy) {
        add_points(out, result_days_late(result) * POINTS_ONE);
        add_points(out, -result_total(result, LEDGER_LATE));
    }
    g_string_append_c(out, '\n');
}

void report_class_csv(GString *out, const GPtrArray *results)
{
    size_t start = out->len;
    g_autoptr(Tally) tally = tally_new(results);
    write_header(out, tally, results->len ? results->pdata[0] : NULL);
    FOR_EACH (const Result *, result, results)
        write_row(out, tally, result);
    cells_mark_encoding(out, start);
}
