#include "report/json.h"

#include "base/text.h"
#include "base/version.h"
#include "report/report.h"

// Enough for every sum of points, and few enough that 0.1 stays 0.1.
#define POINTS_DIGITS 15

json_t *json_points(Points points)
{
    if (points % POINTS_ONE == 0)
        return json_integer(points / POINTS_ONE);
    return json_real((double)points / POINTS_ONE);
}

json_t *json_list(const GPtrArray *items, json_t *(*convert)(const void *item))
{
    json_t *list = json_array();
    for (guint i = 0; i < items->len; i++)
        json_array_append_new(list, convert(items->pdata[i]));
    return list;
}

const char *json_string_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

char *json_text(const json_t *string)
{
    const char *value = json_string_value(string);
    return value ? text_from_bytes(slice_of_string(value), SIZE_MAX) : NULL;
}

static int append_chunk(const char *chunk, size_t length, void *out)
{
    g_string_append_len(out, chunk, (gssize)length);
    return 0;
}

void json_print(GString *out, const json_t *value, size_t flags)
{
    flags |= JSON_ENCODE_ANY | JSON_REAL_PRECISION(POINTS_DIGITS);
    // Jansson gives NULL for a string that is not UTF-8, which safe text always is.
    if (json_dump_callback(value, append_chunk, out, flags) != 0)
        g_error("a value cannot be written as JSON");
}

void json_print_document(GString *out, const json_t *document)
{
    json_print(out, document, JSON_INDENT(2));
    g_string_append_c(out, '\n');
}

// In the formats below, "s?" is a string or null, and "s*" and "o*" leave the key out for NULL.

json_t *difference_to_json(const Difference *difference)
{
    if (!difference)
        return NULL;
    return json_pack("{ss sI ss? ss? ss?}", "source", difference->source, "line",
                     (json_int_t)difference->line, "expected", difference->expected, "actual",
                     difference->actual, "after_input", difference->after_input);
}

static json_t *note_to_json(const void *note)
{
    return json_string(note);
}

static json_t *cause_to_json(const Cause *cause)
{
    return json_pack("{ss ss* ss* ss* ss* ss*}", "kind", cause_kind_name(cause->kind), "subject",
                     cause->subject, "detail", cause->detail, "remark", cause->remark, "place",
                     cause->place, "origin", cause->origin);
}

json_t *failure_to_json(const Failure *failure)
{
    json_t *object = json_pack(
        "{ss* ss* ss* ss ss? so? ss* ss* ss* ss* so* ss* ss*}", "description", failure->description,
        "call", failure->call, "args", failure->args, "input", failure->input ?: "", "diagnosis",
        failure->diagnosis, "difference", difference_to_json(failure->difference), "stderr",
        failure->stderr_text, "hint", failure->hint, "reproduce", failure->reproduce, "staff_note",
        failure->staff_note, "clues",
        failure->clues ? json_list(failure->clues, note_to_json) : NULL, "details",
        failure->details, "details_title", failure->details ? failure->details_title : NULL);
    json_object_update_new(
        object, json_pack("{so ss* ss*}", "cause", cause_to_json(&failure->cause), "command",
                          failure->command, "interactor_input", failure->interactor_input));
    return object;
}

static json_t *case_to_json(const void *data)
{
    const CaseResult *graded = data;
    json_t *score = graded->verdict == VERDICT_ERROR ? json_null() : json_points(graded->score);
    json_t *object = json_pack("{ss sb ss so so}", "name", graded->name, "hidden", graded->hidden,
                               "verdict", verdict_name(graded->verdict), "score", score,
                               "max_score", json_points(graded->max_score));
    if (graded->extra_credit)
        json_object_set_new(object, "extra_credit", json_true());
    if (graded->failure)
        json_object_update_new(object, failure_to_json(graded->failure));
    return object;
}

static json_t *findings_to_json(const Result *result)
{
    json_t *list = json_array();
    FOR_EACH (const Finding *, finding, result->findings) {
        json_t *line = finding->file ? json_integer((json_int_t)finding->line) : json_null();
        json_array_append_new(
            list, json_pack("{ss ss? so ss? so sb ss? ss* so*}", "rule", finding->rule, "file",
                            finding->file, "line", line, "name", finding->name, "penalty",
                            json_points(finding->penalty), "review", finding->review, "message",
                            finding->message, "code", finding->code, "settled",
                            finding_is_settled(result, finding) ? json_true() : NULL));
    }
    return list;
}

static json_t *mark_value(const StaffMark *mark)
{
    return mark->file ? json_string(mark->file) : mark->is_given ? json_points(mark->value) : NULL;
}

static json_t *conflict_to_json(const void *data)
{
    const MarkConflict *conflict = data;
    Points points;
    json_t *value = conflict->value && points_parse(conflict->value, &points)
                        ? json_points(points)
                        : json_string(conflict->value);
    return json_pack("{ss so? ss ss}", "item", conflict->item, "value", value, "comment",
                     conflict->comment ?: "", "source", conflict->source);
}

static json_t *marks_to_json(const Result *result)
{
    json_t *list = json_array();
    FOR_EACH (const StaffMark *, mark, result->marks)
        json_array_append_new(
            list, json_pack("{ss ss so? so* ss ss? sb}", "item", mark->item, "kind",
                            mark_kind_name(mark->kind), "value", mark_value(mark), "max",
                            mark->kind == MARK_MANUAL ? json_points(mark->most) : NULL, "comment",
                            mark->comment ?: "", "given_to", mark->given_to, "stale",
                            mark_is_stale(result, mark)));
    return list;
}

static json_t *lateness_to_json(const Lateness *lateness)
{
    if (!lateness->has_policy && lateness->source != LATE_BY_WORKSHEET)
        return NULL;
    return json_pack("{ss* ss* sI sb sb so* so*}", "due", *lateness->due ? lateness->due : NULL,
                     "handed_in", *lateness->handed_in ? lateness->handed_in : NULL, "days",
                     (json_int_t)lateness->days, "assumed", lateness->is_assumed, "from_worksheet",
                     lateness->source == LATE_BY_WORKSHEET, "per_day",
                     lateness->has_policy ? json_points(lateness->per_day) : NULL, "most",
                     lateness->has_policy ? json_points(lateness->most) : NULL);
}

static json_t *ledger_to_json(const Result *result)
{
    json_t *list = json_array();
    g_auto(Ledger) ledger = ledger_of(result);
    for (size_t i = 0; !result->error && i < ledger.count; i++) {
        const LedgerLine *line = &ledger.lines[i];
        json_array_append_new(list,
                              json_pack("{ss so ss* ss*}", "kind", ledger_kind_name(line->kind),
                                        "points", json_points(line->points), "name", line->name,
                                        "note", line->note && *line->note ? line->note : NULL));
    }
    return list;
}

static json_t *adjustment_to_json(const void *data)
{
    const Adjustment *adjustment = data;
    return json_pack("{so ss}", "points", json_points(adjustment->points), "note",
                     adjustment->note ?: "");
}

json_t *result_to_json_without_cases(const Result *result)
{
    json_t *object = json_pack("{si}", "format", PEGMARK_FORMAT);
    if (result->student)
        json_object_update_new(object,
                               json_pack("{ss ss? sb so so}", "student", result->student, "name",
                                         result->name, "late", result->late, "adjustments",
                                         json_list(result->adjustments, adjustment_to_json),
                                         "marks", marks_to_json(result)));
    if (result_has_conflict(result))
        json_object_set_new(object, "conflicts", json_list(result->conflicts, conflict_to_json));
    json_t *score = result->error ? json_null() : json_points(result_score(result));
    json_object_update_new(
        object, json_pack("{ss? ss? so so ss* ss? ss? ss? ss* so so}", "suite", result->suite,
                          "submission", result->submission, "score", score, "max_score",
                          json_points(result_max_score(result)), "error", result->error,
                          "submission_sha256", result->submission_sha256, "suite_sha256",
                          result->suite_sha256, "compiler", result->compiler, "build_message",
                          result->build_message, "notes", json_list(result->notes, note_to_json),
                          "findings", findings_to_json(result)));
    g_autofree char *diagnosis = cause_describe(&result->build_cause, CAUSE_IN_ONE_PROGRAM);
    json_object_update_new(
        object, json_pack("{ss? so so ss* so*}", "program", result->program, "set_aside",
                          json_list(result->set_aside, note_to_json), "warnings",
                          json_list(result->warnings, note_to_json), "build_diagnosis", diagnosis,
                          "build_cause", diagnosis ? cause_to_json(&result->build_cause) : NULL));
    if (result->program_in_doubt && result->program_in_doubt->len > 0)
        json_object_set_new(object, "program_in_doubt",
                            json_list(result->program_in_doubt, note_to_json));
    json_object_update_new(
        object, json_pack("{so so* so*}", "ledger", ledger_to_json(result), "lateness",
                          lateness_to_json(&result->lateness), "manual_points",
                          result->staff_items ? json_points(result->staff_points) : NULL));
    return object;
}

json_t *result_to_json(const Result *result)
{
    json_t *object = result_to_json_without_cases(result);
    json_object_set_new(object, "cases", json_list(result->cases, case_to_json));
    return object;
}

void report_json(GString *out, const StudentView *view, G_GNUC_UNUSED const ReportOptions *options)
{
    g_autoptr(json_t) document = result_to_json(student_view_content(view));
    json_print_document(out, document);
}
