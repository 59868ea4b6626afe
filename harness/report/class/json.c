// results.json, written and read.
#include "report/json.h"
#include "base/text.h"
#include "base/version.h"
#include "grade/result/difference_cause.h"
#include "report/class/class.h"

#include <math.h>

static json_t *student_to_json(const void *result)
{
    return result_to_json(result);
}

void report_class_json(GString *out, const GPtrArray *results)
{
    g_autoptr(json_t) document = json_pack("{si so}", "format", PEGMARK_FORMAT, "students",
                                           json_list(results, student_to_json));
    json_print(out, document, JSON_INDENT(1));
    g_string_append_c(out, '\n');
}

static char *text_at(const json_t *object, const char *key)
{
    return json_text(json_object_get(object, key));
}

static bool read_points(const json_t *object, const char *key, Points *points)
{
    const json_t *number = json_object_get(object, key);
    double thousandths = json_number_value(number) * POINTS_ONE;
    if (!json_is_number(number) || fabs(thousandths) > (double)POINTS_MAX)
        return false;
    *points = llround(thousandths);
    return true;
}

static bool read_verdict(const json_t *name, Verdict *verdict)
{
    for (*verdict = VERDICT_PASS; *verdict <= VERDICT_ERROR; (*verdict)++)
        if (g_strcmp0(json_string_value(name), verdict_name(*verdict)) == 0)
            return true;
    return false;
}

static bool read_note(const json_t *string, GPtrArray *notes)
{
    g_ptr_array_add(notes, json_text(string));
    return json_is_string(string);
}

typedef bool ItemReader(const json_t *item, GPtrArray *items);

static bool read_list(const json_t *object, const char *key, ItemReader *read_item,
                      GPtrArray *items)
{
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_item(json_array_get(list, i), items))
            return false;
    return json_is_array(list);
}

// For a list that release 1.0.0 did not write.
static bool read_newer_list(const json_t *object, const char *key, ItemReader *read_item,
                            GPtrArray *items)
{
    return !json_object_get(object, key) || read_list(object, key, read_item, items);
}

static void mark_what_differs(Row *row)
{
    Slice expected = slice_of_string(row->expected.text),
          actual = slice_of_string(row->actual.text);
    size_t start = text_character_start(expected, slice_shared_start(expected, actual));
    size_t tail = slice_shared_end(slice_from(expected, start), slice_from(actual, start));
    while (tail > 0 &&
           text_character_start(expected, expected.length - tail) < expected.length - tail)
        tail--;
    row->expected.mark_start = row->actual.mark_start = start;
    row->expected.mark_end = expected.length - tail;
    row->actual.mark_end = actual.length - tail;
}

// The file holds only the first wrong line.
static Difference *read_difference(const json_t *object)
{
    if (!json_is_string(json_object_get(object, "source")))
        return NULL;
    Difference *difference = difference_new();
    difference->source = text_at(object, "source");
    difference->line = (size_t)json_integer_value(json_object_get(object, "line"));
    difference->expected = text_at(object, "expected");
    difference->actual = text_at(object, "actual");
    difference->after_input = text_at(object, "after_input");
    if (difference->expected || difference->actual) {
        Row row = {
            .kind = !difference->expected ? ROW_EXTRA
                    : !difference->actual ? ROW_MISSING
                                          : ROW_CHANGED,
            .line = difference->line,
            .expected.text = g_strdup(difference->expected),
            .actual.text = g_strdup(difference->actual),
        };
        if (row.kind == ROW_CHANGED)
            mark_what_differs(&row);
        g_ptr_array_add(difference->rows, g_memdup2(&row, sizeof row));
    }
    return difference;
}

// Releases before 1.2.0 stored none, but a failure's wrong line and a build's sentence.
static Cause read_cause(const json_t *cause)
{
    return (Cause){cause_kind_named(json_string_at(cause, "kind")),
                   text_at(cause, "subject"),
                   text_at(cause, "detail"),
                   text_at(cause, "remark"),
                   text_at(cause, "place"),
                   text_at(cause, "origin")};
}

static bool read_failure(const json_t *object, CaseResult *graded)
{
    if (!json_object_get(object, "input"))
        return true;
    g_autofree char *title = text_at(object, "details_title");
    graded->failure = g_new(Failure, 1);
    *graded->failure = (Failure){
        .description = text_at(object, "description"),
        .hint = text_at(object, "hint"),
        .input = text_at(object, "input"),
        .call = text_at(object, "call"),
        .command = text_at(object, "command"),
        .args = text_at(object, "args"),
        .diagnosis = text_at(object, "diagnosis"),
        .reproduce = text_at(object, "reproduce"),
        .stderr_text = text_at(object, "stderr"),
        .clues = json_object_get(object, "clues") ? strings_new() : NULL,
        .details = text_at(object, "details"),
        .details_title = g_intern_string(title ?: ""),
        .staff_note = text_at(object, "staff_note"),
        .interactor_input = text_at(object, "interactor_input"),
        .difference = read_difference(json_object_get(object, "difference")),
    };
    const json_t *cause = json_object_get(object, "cause");
    graded->failure->cause =
        !cause && graded->verdict == VERDICT_WRONG_OUTPUT && graded->failure->difference
            ? difference_cause(graded->failure->difference)
            : read_cause(cause);
    return read_newer_list(object, "clues", read_note, graded->failure->clues);
}

static bool read_case(const json_t *object, GPtrArray *cases)
{
    CaseResult *graded = g_new0(CaseResult, 1);
    g_ptr_array_add(cases, graded);
    graded->name = text_at(object, "name");
    graded->hidden = json_is_true(json_object_get(object, "hidden"));
    graded->extra_credit = json_is_true(json_object_get(object, "extra_credit"));
    return graded->name && read_verdict(json_object_get(object, "verdict"), &graded->verdict) &&
           read_failure(object, graded) && read_points(object, "max_score", &graded->max_score) &&
           (graded->verdict == VERDICT_ERROR || read_points(object, "score", &graded->score));
}

static bool read_finding(const json_t *object, GPtrArray *findings)
{
    Finding *finding = g_new0(Finding, 1);
    g_ptr_array_add(findings, finding);
    finding->rule = text_at(object, "rule");
    finding->file = text_at(object, "file");
    finding->line = (size_t)json_integer_value(json_object_get(object, "line"));
    finding->code = text_at(object, "code");
    finding->name = text_at(object, "name");
    finding->review = json_is_true(json_object_get(object, "review"));
    finding->message = text_at(object, "message");
    return finding->rule && read_points(object, "penalty", &finding->penalty);
}

static bool read_adjustment(const json_t *object, GPtrArray *adjustments)
{
    Adjustment *adjustment = g_new0(Adjustment, 1);
    g_ptr_array_add(adjustments, adjustment);
    adjustment->note = text_at(object, "note");
    return read_points(object, "points", &adjustment->points);
}

static bool read_mark(const json_t *object, GPtrArray *marks)
{
    StaffMark *mark = g_new0(StaffMark, 1);
    g_ptr_array_add(marks, mark);
    const char *kind = json_string_at(object, "kind");
    while (mark->kind < MARK_PROGRAM && g_strcmp0(kind, mark_kind_name(mark->kind)) != 0)
        mark->kind++;
    mark->item = text_at(object, "item");
    mark->comment = text_at(object, "comment");
    mark->given_to = text_at(object, "given_to");
    mark->file = text_at(object, "value");
    mark->is_given = mark->file || read_points(object, "value", &mark->value);
    return mark->item && (mark->kind != MARK_MANUAL || read_points(object, "max", &mark->most));
}

static Lateness read_lateness(const json_t *object)
{
    Lateness lateness = {
        .days = CLAMP(json_integer_value(json_object_get(object, "days")), 0, G_MAXINT),
        .is_assumed = json_is_true(json_object_get(object, "assumed")),
        .source = json_is_true(json_object_get(object, "from_worksheet")) ? LATE_BY_WORKSHEET
                                                                          : LATE_BY_TIME,
    };
    g_autofree char *due = text_at(object, "due");
    g_autofree char *handed_in = text_at(object, "handed_in");
    if (due && handed_in && g_str_is_ascii(due) && g_str_is_ascii(handed_in)) {
        g_strlcpy(lateness.due, due, sizeof lateness.due);
        g_strlcpy(lateness.handed_in, handed_in, sizeof lateness.handed_in);
    }
    lateness.has_policy = read_points(object, "per_day", &lateness.per_day) &&
                          read_points(object, "most", &lateness.most);
    return lateness;
}

static bool read_student(const json_t *object, GPtrArray *results)
{
    Result *result = result_new();
    g_ptr_array_add(results, result);
    result->student = text_at(object, "student");
    result->name = text_at(object, "name");
    result->late = json_is_true(json_object_get(object, "late"));
    result->suite = text_at(object, "suite");
    result->submission = text_at(object, "submission");
    result->suite_sha256 = text_at(object, "suite_sha256");
    result->submission_sha256 = text_at(object, "submission_sha256");
    result->compiler = text_at(object, "compiler");
    result->build_message = text_at(object, "build_message");
    result->error = text_at(object, "error");
    result->program = text_at(object, "program");
    result->build_cause = read_cause(json_object_get(object, "build_cause"));
    if (!json_object_get(object, "build_cause") && json_string_at(object, "build_diagnosis"))
        result->build_cause =
            (Cause){CAUSE_BUILD_MISTAKE, .subject = text_at(object, "build_diagnosis")};
    result->lateness = read_lateness(json_object_get(object, "lateness"));
    return result->student && read_newer_list(object, "marks", read_mark, result->marks) &&
           read_newer_list(object, "set_aside", read_note, result->set_aside) &&
           read_newer_list(object, "program_in_doubt", read_note, result->program_in_doubt) &&
           read_newer_list(object, "warnings", read_note, result->warnings) &&
           read_list(object, "cases", read_case, result->cases) &&
           read_list(object, "findings", read_finding, result->findings) &&
           read_list(object, "adjustments", read_adjustment, result->adjustments) &&
           read_list(object, "notes", read_note, result->notes);
}

GPtrArray *report_class_read(Slice json, const char *path, GError **error)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
    g_autoptr(json_t) document = json_loadb(json.data, json.length, 0, NULL);
    json_int_t format = json_integer_value(json_object_get(document, "format"));
    if (format == PEGMARK_FORMAT && read_list(document, "students", read_student, results))
        return g_steal_pointer(&results);
    if (format > PEGMARK_FORMAT)
        fail(error, FAULT_CALLER, "%s was written by a newer pegmark; use that one", path);
    else
        fail(error, FAULT_CALLER,
             "%s is damaged, or is not pegmark's; restore it, or move it away to start afresh",
             path);
    return NULL;
}

Result *result_reread(const Result *result)
{
    g_autoptr(json_t) object = result_to_json(result);
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    read_student(object, copies);
    return copies->pdata[0];
}
