// report.html: a page, its style and its script around the class as JSON, from which the script
// draws only what is looked at. The types at the top of assets/data.js describe that JSON.
#include "base/embed.h"
#include "base/text.h"
#include "report/class/class.h"
#include "report/class/page_data.h"
#include "report/class/page_files.h"
#include "report/class/tally.h"
#include "report/feedback.h"
#include "report/json.h"

#define ASSETS "harness/report/assets/"
#define PRISM "/usr/share/nodejs/prismjs/components/prism-"

// No safe text holds this, so it can set off what a program printed.
#define QUOTE "\x01"

EMBED_TEXT(report_page, ASSETS "report.html");
EMBED_TEXTS(report_style, ASSETS, "report, class", ".css");
EMBED_TEXTS(prism_script, PRISM, "core, clike, c, cpp, java, python", ".min.js");
EMBED_TEXTS(report_script, ASSETS,
            "parts, data, address, search, saving, lists, entries, ledger, handover, marking, "
            "sources, overview, student, report",
            ".js");

// Appends `value`, which it takes, so that no text in it can end the script element around it.
static void append_json(GString *out, json_t *value)
{
    g_autoptr(GString) text = g_string_new(NULL);
    json_print(text, value, JSON_COMPACT);
    json_decref(value);
    g_auto(GStrv) parts = g_strsplit(text->str, "<", -1);
    g_autofree char *escaped = g_strjoinv("\\u003c", parts);
    g_string_append(out, escaped);
}

// Students mostly fail alike, so each distinct failure is written once.
typedef struct {
    json_t *numbers; // from a failure's text to its place in `list`
    json_t *list;
} FailureList;

static json_t *failure_number(FailureList *failures, const Failure *failure)
{
    if (!failure)
        return json_null();
    g_autoptr(json_t) object = failure_to_page_json(failure);
    // A command names its student's files, and would keep equal failures apart.
    json_object_del(object, "reproduce");
    g_autoptr(GString) text = g_string_new(NULL);
    json_print(text, object, JSON_COMPACT);
    if (!json_object_get(failures->numbers, text->str)) {
        json_object_set_new(failures->numbers, text->str,
                            json_integer((json_int_t)json_array_size(failures->list)));
        json_array_append(failures->list, object);
    }
    return json_incref(json_object_get(failures->numbers, text->str));
}

static json_t *runs_to_json(const Tally *tally, FailureList *failures, const Result *result)
{
    g_autofree const CaseResult **cases = tally_align(tally, result);
    json_t *runs = json_array();
    for (guint i = 0; i < tally->cases->len; i++) {
        const CaseResult *graded = cases[i] ?: &(CaseResult){.verdict = VERDICT_NOT_RUN};
        json_array_append_new(runs,
                              json_pack("[i o o]", graded->verdict, json_points(graded->score),
                                        failure_number(failures, graded->failure)));
    }
    return runs;
}

static json_t *student_to_json(const Tally *tally, FailureList *failures, const Result *result)
{
    json_t *object = result_to_json_without_cases(result);
    g_autofree char *stamp = submission_stamp(result);
    g_autofree char *sources = page_sources_name(result);
    json_object_update_new(object,
                           json_pack("{ss? ss* ss ss so}", "trouble", student_trouble(result),
                                     "bypass", student_bypass(result), "stamp", stamp, "sources",
                                     sources, "runs", runs_to_json(tally, failures, result)));
    return object;
}

static json_t *case_to_json(const void *data)
{
    const CaseTally *counts = data;
    return json_pack("{ss sb sb so sI sI si}", "name", counts->sample->name, "extra_credit",
                     counts->sample->extra_credit, "hidden", counts->sample->hidden, "points",
                     json_points(counts->sample->max_score), "ran", (json_int_t)counts->ran,
                     "passed", (json_int_t)counts->passed, "percent", case_pass_percent(counts));
}

static json_t *place_to_json(const void *data)
{
    const MistakePlace *place = data;
    g_autofree char *warning = mistake_place_warning(place);
    return json_pack("{sI sI sI sI ss*}", "case", (json_int_t)place->in->index, "students",
                     (json_int_t)place->students, "first_line", (json_int_t)place->first_line,
                     "last_line", (json_int_t)place->last_line, "warning", warning);
}

static json_t *indexes_to_json(const GArray *indexes)
{
    json_t *list = json_array();
    for (guint i = 0; i < indexes->len; i++)
        json_array_append_new(list, json_integer(g_array_index(indexes, guint, i)));
    return list;
}

static json_t *zeros_to_json(const void *data)
{
    const ZeroGroup *group = data;
    return json_pack("{ss so}", "cause", group->cause, "students",
                     indexes_to_json(group->students));
}

static json_t *mistake_to_json(const void *data)
{
    const SharedMistake *mistake = data;
    g_autofree char *description = mistake_headline(mistake, *QUOTE);
    g_auto(GStrv) parts = g_strsplit(description, QUOTE, -1);
    json_t *words = json_array();
    for (char **part = parts; *part; part++)
        json_array_append_new(words, json_string(*part));
    return json_pack("{so so so so}", "words", words, "students",
                     indexes_to_json(mistake->students), "cases", indexes_to_json(mistake->cases),
                     "places", json_list(mistake->places, place_to_json));
}

static json_t *cases_to_json(const Tally *tally, const Suite *suite)
{
    json_t *cases = json_list(tally->cases, case_to_json);
    FOR_EACH (const Case *, test, suite->cases) {
        g_autofree char *name = text_label(test->name);
        g_autofree char *input = page_input_name(test);
        const CaseTally *counts = g_hash_table_lookup(tally->by_name, name);
        if (counts && input)
            json_object_set_new(json_array_get(cases, counts->index), "input", json_string(input));
    }
    return cases;
}

static json_t *overview_to_json(const Tally *tally, const Suite *suite)
{
    json_t *verdicts = json_array();
    for (Verdict verdict = VERDICT_PASS; verdict <= VERDICT_ERROR; verdict++)
        json_array_append_new(verdicts, json_pack("{ss sb sb}", "words", verdict_words(verdict),
                                                  "ran", program_ran(verdict), "counts",
                                                  counts_in_pass_rate(verdict)));
    return json_pack("{so so so so so sI so so so}", "unmarked_points",
                     json_points(tally->unmarked_points), "extra_points",
                     json_points(tally->extra_points), "max_score", json_points(tally->max_score),
                     "mean", json_points(tally->mean), "median", json_points(tally->median),
                     "full_marks", (json_int_t)tally->full_marks, "verdicts", verdicts, "cases",
                     cases_to_json(tally, suite), "mistakes",
                     json_list(tally->mistakes, mistake_to_json));
}

static json_t *item_to_json(const void *data)
{
    const MarkItem *item = data;
    return json_pack("{ss ss so so ss?}", "name", item->name, "kind", mark_kind_name(item->kind),
                     "most", json_points(item->most), "penalty", json_points(item->penalty),
                     "description", item->description);
}

static void write_data(GString *out, const GPtrArray *results, const Suite *suite, json_t *marking)
{
    g_autoptr(Tally) tally = tally_new(results);
    g_autoptr(json_t) numbers = json_object();
    FailureList failures = {numbers, json_array()};
    json_t *students = json_array();
    for (guint i = 0; i < results->len; i++) {
        json_t *student = student_to_json(tally, &failures, results->pdata[i]);
        json_object_set(student, "standings",
                        json_array_get(json_object_get(marking, "standings"), i));
        json_array_append_new(students, student);
    }
    g_autoptr(GPtrArray) zeros = zeros_by_cause(results);
    g_autoptr(GPtrArray) items = mark_items(suite);
    g_ptr_array_remove_index(items, items->len - 1); // adjustments are made in sheets
    append_json(
        out, json_pack("{sO so so so so so}", "assignment", json_object_get(marking, "assignment"),
                       "overview", overview_to_json(tally, suite), "items",
                       json_list(items, item_to_json), "zeros", json_list(zeros, zeros_to_json),
                       "students", students, "failures", failures.list));
}

void report_class_html(GString *out, const GPtrArray *results, const Suite *suite, json_t *marking)
{
    const char *head_end = strstr(report_page, "</head>");
    const char *body_end = strstr(report_page, "</body>");
    g_string_append_len(out, report_page, head_end - report_page);
    g_string_append_printf(out, "<style>\n%s</style>\n", report_style);
    g_string_append_len(out, head_end, body_end - head_end);
    g_string_append(out, PAGE_DATA_START);
    write_data(out, results, suite, marking);
    g_string_append_printf(
        out,
        "</script>\n<script>\nvar Prism = {manual: true};\n%s</script>\n<script>\n%s</script>\n%s",
        prism_script, report_script, body_end);
}
