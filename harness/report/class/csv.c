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

// The columns after the cases. Each is there only if the suite has such a thing.
typedef struct {
    GPtrArray *manual; // the names of the items
    bool has_lateness;
} LaterColumns;

static void later_columns_clear(LaterColumns *later)
{
    g_ptr_array_unref(later->manual);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LaterColumns, later_columns_clear)

static LaterColumns find_later_columns(const GPtrArray *results)
{
    LaterColumns later = {.manual = g_ptr_array_new()};
    const Result *first = results->len ? results->pdata[0] : NULL;
    for (guint i = 0; first && i < first->marks->len; i++) {
        const StaffMark *mark = first->marks->pdata[i];
        if (mark->kind == MARK_MANUAL)
            g_ptr_array_add(later.manual, mark->item);
    }
    later.has_lateness = first && first->lateness.has_policy;
    return later;
}

// No title may repeat one before it.
static void add_later_title(GString *out, const Tally *tally, const char *name)
{
    bool is_taken =
        g_strv_contains(FIXED_COLUMNS, name) || g_hash_table_contains(tally->by_name, name);
    g_autofree char *title = g_strconcat(name, is_taken ? " (mark)" : "", NULL);
    cell_add(out, title);
}

static void write_header(GString *out, const Tally *tally, const LaterColumns *later)
{
    g_autofree char *fixed = g_strjoinv(",", (char **)FIXED_COLUMNS);
    g_string_append(out, fixed);
    for (guint i = 0; i < tally->cases->len; i++) {
        const char *name = ((const CaseTally *)tally->cases->pdata[i])->sample->name;
        // A case named "score" must not be taken for the score.
        g_autofree char *title =
            g_strconcat(name, g_strv_contains(FIXED_COLUMNS, name) ? " (case)" : "", NULL);
        cell_add(out, title);
    }
    for (guint i = 0; i < later->manual->len; i++)
        add_later_title(out, tally, later->manual->pdata[i]);
    if (later->has_lateness) {
        add_later_title(out, tally, "days_late");
        add_later_title(out, tally, "late_penalty");
    }
    g_string_append_c(out, '\n');
}

static void write_row(GString *out, const Tally *tally, const LaterColumns *later,
                      const Result *result)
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
    for (guint i = 0; i < later->manual->len; i++) {
        const StaffMark *mark = result_find_mark(result, MARK_MANUAL, later->manual->pdata[i]);
        cell_add(out, mark && mark->is_given ? points_format(mark->value).text : NULL);
    }
    if (later->has_lateness) {
        add_points(out, result_days_late(result) * POINTS_ONE);
        add_points(out, -result_total(result, LEDGER_LATE));
    }
    g_string_append_c(out, '\n');
}

void report_class_csv(GString *out, const GPtrArray *results)
{
    size_t start = out->len;
    g_autoptr(Tally) tally = tally_new(results);
    g_auto(LaterColumns) later = find_later_columns(results);
    write_header(out, tally, &later);
    for (guint i = 0; i < results->len; i++)
        write_row(out, tally, &later, results->pdata[i]);
    cells_mark_encoding(out, start);
}
