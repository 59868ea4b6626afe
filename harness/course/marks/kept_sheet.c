#include "course/marks/kept_sheet.h"

// How long the history was when pegmark wrote the sheet. False if its rows do not tell.
static bool find_length(const History *history, const MarkSheet *sheet, size_t *length)
{
    // Deleting the only mark's row leaves none that could.
    bool was_emptied = sheet->rows->len == 0 && history_records(history, NULL)->len == 1;
    *length = was_emptied ? history_length(history) : SIZE_MAX;
    for (guint i = 0; i < sheet->rows->len; i++) {
        const SeenCell *seen = &((const MarkRow *)sheet->rows->pdata[i])->seen;
        if (!*seen->student)
            continue;
        if (!g_str_equal(seen->decision, SEEN_NOTHING) &&
            !history_decision(history, seen->decision))
            return false;
        *length = MIN(*length, seen->history_length);
    }
    return *length < SIZE_MAX;
}

static const char *seen_at(const MarkRecord *record, size_t length)
{
    for (guint i = record ? record->decisions->len : 0; i-- > 0;) {
        const Decision *decision = record->decisions->pdata[i];
        if (decision->effect != DECISION_REPEATS && decision->number <= length)
            return decision->id;
    }
    return SEEN_NOTHING;
}

void kept_sheet_complete(Marks *marks, const MarkSheet *sheet, GArray *edits)
{
    size_t length;
    if (!find_length(marks->history, sheet, &length))
        return;
    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sheet->rows->len; i++)
        g_hash_table_add(present, (void *)written_mark(marks, sheet->rows->pdata[i]));
    for (guint i = 0; i < edits->len; i++) {
        MarkEdit *edit = &g_array_index(edits, MarkEdit, i);
        const MarkRecord *record =
            history_record(marks->history, edit->id, edit->decision.item, edit->decision.part);
        edit->decision.seen = edit->decision.seen ?: seen_at(record, length);
        g_hash_table_add(present, (void *)record_current_at(record, length));
    }
    const GPtrArray *records = history_records(marks->history, NULL);
    for (guint i = 0; i < records->len; i++) {
        const MarkRecord *record = records->pdata[i];
        const Decision *mark = record_current_at(record, length);
        if (!mark || !mark->value || !g_hash_table_add(present, (void *)mark))
            continue;
        MarkEdit edit = {marks_student(marks, record->student), marks_item_of(marks, record),
                         record->student,
                         .decision = {.item = record->item,
                                      .part = record->part,
                                      .seen = mark->id,
                                      .submission = mark->submission,
                                      .file = history_keep(marks->history, sheet->path)}};
        g_array_append_val(edits, edit);
    }
}
