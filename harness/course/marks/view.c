#include "course/marks/view.h"

#include "course/marks/mark_sheet.h"
#include "report/class/cells.h"

typedef struct {
    const Marks *marks;
    GString *out;
    size_t history_length; // see SeenCell
    bool has_conflicts;
} SheetWriter;

static bool needs_person(const Result *result, const MarkItem *item)
{
    const StaffMark *mark = result_find_mark(result, item->kind, item->name);
    if (mark)
        return !mark->is_given || mark_is_stale(result, mark);
    for (guint i = 0; item->kind == MARK_RULE && i < result->findings->len; i++) {
        const Finding *finding = result->findings->pdata[i];
        if (g_str_equal(finding->rule, item->name) && finding_awaits_review(result, finding))
            return true;
    }
    return item->kind == MARK_PROGRAM && result->program_in_doubt->len > 0;
}

static SeenCell seen_of(const char *student, const MarkRecord *record)
{
    return seen_new(student, record && record->latest ? record->latest->id : NULL);
}

static char *describe_conflict(const MarkRecord *record)
{
    GString *text = g_string_new("Decide in this row.");
    for (guint i = 0; i < record->rivals->len; i++) {
        g_autofree char *source = decision_source(record->rivals->pdata[i]);
        g_autofree char *mark = decision_spell(record->rivals->pdata[i]);
        g_string_append_printf(text, " %s says %s.", source, mark);
    }
    return g_string_free(text, FALSE);
}

// The mark's row, and an empty one if somebody has to decide. Returns whether they have to.
static bool write_rows(const SheetWriter *writer, WrittenRow row, const MarkRecord *record,
                       bool is_open)
{
    const Decision *mark = record_mark(record);
    g_autofree char *conflict = record && record->rivals->len ? describe_conflict(record) : NULL;
    row.seen = seen_of(row.student, record);
    row.seen.history_length = writer->history_length;
    if (mark)
        mark_sheet_append(writer->out,
                          &(WrittenRow){row.student, row.item, mark->value, mark->comment, row.name,
                                        mark->submission, .seen = row.seen},
                          writer->has_conflicts);
    row.conflict = conflict;
    row.seen.asks_again = mark || conflict;
    if (is_open || conflict)
        mark_sheet_append(writer->out, &row, writer->has_conflicts);
    return is_open || conflict;
}

// A group's mark stands under its first member.
static const char *first_sharer(const Marks *marks, const Student *student, const MarkItem *item)
{
    g_autofree const char **sharers = marks_sharers(marks, student, item);
    return sharers[0];
}

static bool write_student(const SheetWriter *writer, const Student *student, const Result *result)
{
    const Marks *marks = writer->marks;
    g_autofree char *stamp = submission_stamp(result);
    WrittenRow row = {student->id, .name = result->name, .submission = stamp};
    bool is_open = false;
    FOR_EACH (const MarkItem *, item, marks->items) {
        row.item = item->name;
        if (item->kind != MARK_ADJUSTMENT && first_sharer(marks, student, item) == student->id)
            is_open |= write_rows(writer, row,
                                  history_record(marks->history, student->id, item->name, NULL),
                                  needs_person(result, item));
    }
    const GPtrArray *records = history_records(marks->history, student->id);
    row.item = marks_item_of_kind(marks, MARK_ADJUSTMENT)->name;
    FOR_EACH (const MarkRecord *, record, records)
        if (record->part)
            is_open |= write_rows(writer, row, record, false);
    return is_open;
}

static SheetWriter writer_new(const Marks *marks)
{
    SheetWriter writer = {marks, .out = g_string_new(NULL)};
    FOR_EACH (const MarkRecord *, record, marks->history->records)
        writer.has_conflicts |= record->rivals->len > 0;
    mark_sheet_start(writer.out, writer.has_conflicts);
    return writer;
}

GString *view_sheet(const Marks *marks, const GPtrArray *results)
{
    SheetWriter writer = writer_new(marks);
    writer.history_length = marks->history->decisions->len;
    for (guint i = 0; i < results->len; i++)
        write_student(&writer, marks->roster->students->pdata[i], results->pdata[i]);
    FOR_EACH (const MarkRecord *, record, marks->history->records)
        if (!marks_student(marks, record->student) || !marks_item_of(marks, record))
            write_rows(&writer, (WrittenRow){record->student, .item = record->item}, record, false);
    cells_mark_encoding(writer.out, 0);
    return writer.out;
}

bool view_is_wanted(const Marks *marks, const GPtrArray *results)
{
    bool is_wanted = marks->history->decisions->len > 0 ||
                     ((const MarkItem *)marks->items->pdata[0])->kind <= MARK_LATE;
    FOR_EACH (const Result *, result, results)
        is_wanted |= result->program_in_doubt->len > 0;
    return is_wanted;
}

GPtrArray *view_shares(const Marks *marks, const GPtrArray *results, size_t count)
{
    SheetWriter writer = writer_new(marks);
    g_autoptr(GString) rows = writer.out;
    GPtrArray *shares =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_autoptr_cleanup_gstring_free);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(shares, g_string_new(rows->str));
    size_t dealt[2] = {0}; // of those who are done, and of those who need a person
    for (guint i = 0; i < results->len; i++) {
        g_string_truncate(rows, 0);
        bool is_open = write_student(&writer, marks->roster->students->pdata[i], results->pdata[i]);
        if (rows->len > 0)
            g_string_append(shares->pdata[dealt[is_open]++ % shares->len], rows->str);
    }
    for (size_t i = 0; i < count; i++)
        cells_mark_encoding(shares->pdata[i], 0);
    return shares;
}

// From each of the report's drafts to the last revision of it that was merged.
static json_t *drafts_to_json(const MarkRecord *record)
{
    json_t *drafts = json_object();
    for (guint i = 0; record && i < record->decisions->len; i++) {
        const Decision *decision = record->decisions->pdata[i];
        if (decision->draft)
            json_object_set_new(drafts, decision->draft, json_integer(decision->revision));
    }
    return drafts;
}

static json_t *standing_to_json(const Marks *marks, const Student *student, const MarkItem *item)
{
    const MarkRecord *record = history_record(marks->history, student->id, item->name, NULL);
    const Decision *current = record ? record->current : NULL;
    SeenCell seen = seen_of(student->id, record);
    g_autofree char *cell = seen_format(&seen);
    const char *owner = first_sharer(marks, student, item);
    return json_pack("{ss ss* sI ss* so}", "seen", cell, "owner",
                     owner == student->id ? NULL : owner, "number",
                     (json_int_t)(current ? current->number : 0), "draft",
                     current ? current->draft : NULL, "merged", drafts_to_json(record));
}

json_t *view_for_page(const Marks *marks, const GPtrArray *results)
{
    json_t *standings = json_array();
    for (guint i = 0; i < results->len; i++) {
        json_t *list = json_array();
        FOR_EACH (const MarkItem *, item, marks->items)
            if (item->kind != MARK_ADJUSTMENT)
                json_array_append_new(
                    list, standing_to_json(marks, marks->roster->students->pdata[i], item));
        json_array_append_new(standings, list);
    }
    return json_pack("{ss so}", "assignment", marks->history->first_name, "standings", standings);
}
