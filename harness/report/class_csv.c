// grades.csv: a row for each student and a column for each case.
#include "report/class.h"
#include "report/feedback.h"
#include "report/tally.h"

#include <csv.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const char *const FIXED_COLUMNS[] = {"student", "name",       "score",  "max_score", "late",
                                            "penalty", "adjustment", "status", NULL};

static void append_text(GString *out, const char *text)
{
    char first = text[strspn(text, " \t\n")];
    bool acts_as_formula = first && strchr("=+-@", first);
    g_autofree char *cell = g_strconcat(acts_as_formula ? "'" : "", text, NULL);
    if (!strpbrk(cell, ",;\"\t\n")) {
        g_string_append(out, cell);
        return;
    }
    size_t start = out->len;
    size_t size = csv_write(NULL, 0, cell, strlen(cell));
    g_string_set_size(out, start + size);
    csv_write(out->str + start, size, cell, strlen(cell));
}

static void add_text(GString *out, const char *text)
{
    g_string_append_c(out, ',');
    append_text(out, text ?: "");
}

static void add_points(GString *out, Points points)
{
    g_string_append_c(out, ',');
    g_string_append(out, points_format(points).text);
}

static void write_header(GString *out, const Tally *tally)
{
    g_autofree char *fixed = g_strjoinv(",", (char **)FIXED_COLUMNS);
    g_string_append(out, fixed);
    for (guint i = 0; i < tally->cases->len; i++) {
        const char *name = ((const CaseTally *)tally->cases->pdata[i])->sample->name;
        // A case named "score" must not be taken for the score.
        g_autofree char *title =
            g_strconcat(name, g_strv_contains(FIXED_COLUMNS, name) ? " (case)" : "", NULL);
        add_text(out, title);
    }
    g_string_append_c(out, '\n');
}

static void write_row(GString *out, const Tally *tally, const Result *result)
{
    append_text(out, result->student);
    add_text(out, result->name);
    add_text(out, result->error ? NULL : points_format(result_score(result)).text);
    add_points(out, result_max_score(result));
    add_text(out, result->late ? "yes" : "no");
    add_points(out, -result_total(result, LEDGER_PENALTY));
    add_points(out, result_total(result, LEDGER_ADJUSTMENT));
    add_text(out, student_trouble(result) ?: student_needs_review(result) ? "review" : NULL);

    g_autofree const CaseResult **cases = tally_align(tally, result);
    for (guint i = 0; i < tally->cases->len; i++) {
        bool has_score = cases[i] && verdict_has_score(cases[i]->verdict);
        add_text(out, has_score ? points_format(cases[i]->score).text : NULL);
    }
    g_string_append_c(out, '\n');
}

void report_class_csv(GString *out, const GPtrArray *results)
{
    size_t start = out->len;
    g_autoptr(Tally) tally = tally_new(results);
    write_header(out, tally);
    for (guint i = 0; i < results->len; i++)
        write_row(out, tally, results->pdata[i]);
    // Excel garbles accents without the mark, and some scripts trip over it, so ASCII goes without.
    if (!g_str_is_ascii(out->str + start))
        g_string_insert(out, (gssize)start, BYTE_ORDER_MARK);
}
