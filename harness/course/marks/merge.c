#include "course/marks/merge.h"

#include "course/marks/edits.h"

// Whether the row, or a later form of it, has been here before.
static bool was_merged(const GPtrArray *decisions, const Decision *row)
{
    FOR_EACH (const Decision *, old, decisions)
        if (row->draft  ? g_strcmp0(old->draft, row->draft) == 0 && old->revision >= row->revision
            : row->seen ? g_strcmp0(old->seen, row->seen) == 0 && decisions_agree(old, row) &&
                              g_strcmp0(old->submission, row->submission) == 0
                        : g_strcmp0(old->sheet, row->sheet) == 0)
            return true;
    return false;
}

// A row that was typed by hand does not say what its author saw, and its sheet may have grown since
// it was last merged. What that sheet said then stands in for it.
static DecisionEffect weigh_typed(const MarkRecord *record, const Decision *row)
{
    DecisionEffect effect = DECISION_COUNTS;
    for (guint i = record ? record->decisions->len : 0; i-- > 0;) {
        const Decision *old = record->decisions->pdata[i];
        bool agrees = !old->seen && decisions_agree(old, row);
        if (!old->seen && g_strcmp0(old->file, row->file) == 0)
            return agrees ? DECISION_REPEATS : DECISION_COUNTS;
        if (agrees && !old->file)
            return DECISION_REPEATS;
        // This is a new decision or a renamed copy of that sheet, and nothing tells which.
        if (agrees)
            effect = DECISION_CONFLICTS;
    }
    return effect;
}

static DecisionEffect weigh_edited(const History *history, const MarkRecord *record,
                                   const Decision *row)
{
    const Decision *seen = history_decision(history, row->seen);
    const Decision *current = record ? record->current : NULL;
    bool is_own = current && row->draft && g_strcmp0(current->draft, row->draft) == 0;
    return is_own || record_current_at(record, seen ? seen->number : 0) == current
               ? DECISION_COUNTS
               : DECISION_CONFLICTS;
}

static bool saw_every_conflict(const MarkRecord *record, const Decision *row)
{
    return row->effect == DECISION_COUNTS &&
           (!row->seen || !record || !record->latest || g_str_equal(row->seen, record->latest->id));
}

// Sets the row's effect. In marks.csv itself, which is written anew after each merge, no typed row
// is an old one.
static void weigh(const History *history, const MarkRecord *record, Decision *row,
                  bool names_submission, bool is_kept)
{
    const Decision *current = record ? record->current : NULL;
    row->effect = row->seen ? weigh_edited(history, record, row)
                  : is_kept ? DECISION_COUNTS
                            : weigh_typed(record, row);
    const char *student = record ? record->student : row->students[0];
    size_t rank = history_submission_rank(history, student, row->submission);
    size_t marked_rank = current && current->value && !row->part
                             ? history_submission_rank(history, student, current->submission)
                             : rank;
    row->settles = saw_every_conflict(record, row);
    if (!decisions_agree(current, row)) {
        if (row->effect == DECISION_COUNTS && !row->seen && rank < marked_rank)
            row->effect = DECISION_CONFLICTS;
        return;
    }
    // To repeat a mark is to decide only if it vouches for a newer submission, or ends a conflict.
    bool vouches = rank > marked_rank && names_submission;
    bool settles = row->settles && record && record->rivals->len > 0;
    row->effect = vouches || settles ? DECISION_COUNTS : DECISION_REPEATS;
    if (settles && !vouches && current)
        row->submission = current->submission;
}

static void remark(Marks *marks, const Decision *row, const Decision *before)
{
    g_autofree char *who = g_strjoinv(" and ", (char **)row->students);
    g_autofree char *old = decision_spell(before);
    g_autofree char *new = decision_spell(row);
    g_autofree char *source = decision_source(row);
    bool replaces = row->effect == DECISION_COUNTS && before && before->value;
    if (decisions_agree(before, row))
        return;
    if (replaces && row->value)
        strings_add(marks->remarks, "Replaced: %s, %s: %s → %s, by %s", who, row->item, old, new,
                    source);
    else if (replaces)
        strings_add(marks->remarks, "Withdrawn: %s, %s: %s, by %s", who, row->item, old, source);
    else if (row->effect == DECISION_REPEATS && !row->seen)
        strings_add(marks->remarks, "Merged before: %s, %s: %s in %s; %s still counts", who,
                    row->item, new, source, old);
}

static void merge_edit(Marks *marks, const MarkEdit *edit, const char *digest, bool is_kept)
{
    g_autofree const char **sharers =
        edit->student && edit->item ? marks_sharers(marks, edit->student, edit->item) : NULL;
    Decision row = edit->decision;
    row.students = sharers ?: (const char *[]){edit->id, NULL};
    row.sheet = row.seen ? NULL : digest;
    const MarkRecord *record = history_record(marks->history, edit->id, row.item, row.part);
    const Decision *before = record ? record->current : NULL;
    if (record && was_merged(record->decisions, &row)) {
        row.effect = DECISION_REPEATS;
    } else {
        weigh(marks->history, record, &row, edit->names_submission, is_kept);
        history_add(marks->history, &row);
        if (row.part && row.value && row.effect == DECISION_REPEATS &&
            decisions_agree(before, &row))
            strings_add(marks->remarks,
                        "Counted once: %s has the adjustment of %s:%zu "
                        "already; a second one needs another comment",
                        edit->id, row.file, row.line);
    }
    remark(marks, &row, before);
}

// How long the history was when pegmark wrote the sheet. False if its rows do not tell.
static bool find_length(const History *history, const MarkSheet *sheet, size_t *length)
{
    // Deleting the only mark's row leaves none that could.
    bool was_emptied = sheet->rows->len == 0 && history->records->len == 1;
    *length = was_emptied ? history->decisions->len : SIZE_MAX;
    FOR_EACH (const MarkRow *, row, sheet->rows) {
        const SeenCell *seen = &row->seen;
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

// marks.csv itself says more than a copy does: it held every mark when pegmark wrote it, and its
// rows tell when that was. So edits that were typed by hand learn what their author saw, and a mark
// whose row was deleted is withdrawn.
static void complete_kept_edits(Marks *marks, const MarkSheet *sheet, GArray *edits)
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
    FOR_EACH (const MarkRecord *, record, marks->history->records) {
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

// Whether the row was once typed for this record, or its sheet had one with its value or comment.
static bool was_typed_like(const MarkRecord *record, const Decision *row)
{
    FOR_EACH (const Decision *, old, record->decisions) {
        bool is_alike = g_strcmp0(old->value, row->value) == 0 ||
                        (old->comment && g_strcmp0(old->comment, row->comment) == 0);
        if (old->sheet &&
            (decisions_agree(old, row) || (is_alike && g_strcmp0(old->file, row->file) == 0)))
            return true;
    }
    return false;
}

// A typed adjustment is known by what it says. So that a corrected one does not count beside its
// earlier form, it takes the place of a like one which its sheet no longer has.
static void find_corrections(Marks *marks, const MarkSheet *sheet, GArray *edits)
{
    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    FOR_EACH (const MarkRow *, row, sheet->rows) {
        const Decision *mark = written_mark(marks, row);
        if (mark)
            g_hash_table_add(present, (void *)history_record(marks->history, mark->students[0],
                                                             mark->item, mark->part));
    }
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    for (guint i = 0; i < edits->len; i++) {
        MarkEdit *edit = &g_array_index(edits, MarkEdit, i);
        const MarkRecord *record =
            history_record(marks->history, edit->id, edit->decision.item, edit->decision.part);
        g_hash_table_add(present, (void *)record);
        if (!record && edit->decision.part)
            g_ptr_array_add(fresh, edit);
    }
    FOR_EACH (MarkEdit *, edit, fresh) {
        FOR_EACH (const MarkRecord *, record, history_records(marks->history, edit->id)) {
            if (record->part && was_typed_like(record, &edit->decision) &&
                g_hash_table_add(present, (void *)record)) {
                edit->decision.part = record->part;
                break;
            }
        }
    }
}

bool merge_marks(Marks *marks, const MarkSheet *sheet, SheetOrigin origin, GError **error)
{
    g_autoptr(GArray) edits = edits_in(marks, sheet, error);
    if (!edits)
        return false;
    if (origin == SHEET_KEPT)
        complete_kept_edits(marks, sheet, edits);
    else
        find_corrections(marks, sheet, edits);
    g_autofree char *digest = mark_sheet_digest(sheet);
    for (guint i = 0; i < edits->len; i++)
        merge_edit(marks, &g_array_index(edits, MarkEdit, i), digest, origin == SHEET_KEPT);
    return true;
}

// Whether the last file of --adjust held this adjustment, whatever staff have made of it since.
static bool is_listed(const MarkRecord *record)
{
    for (guint i = record ? record->decisions->len : 0; i-- > 0;) {
        const Decision *decision = record->decisions->pdata[i];
        if (decision->is_listed)
            return decision->value;
    }
    return false;
}

static void list_adjustment(Marks *marks, const char *student, Decision row)
{
    const MarkRecord *record = history_record(marks->history, student, row.item, row.part);
    row.students = (const char *[]){student, NULL};
    row.is_listed = row.settles = true;
    remark(marks, &row, record ? record->current : NULL);
    history_add(marks->history, &row);
}

bool merge_adjustments(Marks *marks, const MarkSheet *sheet, GError **error)
{
    g_autoptr(GArray) edits = edits_in(marks, sheet, error);
    if (!edits)
        return false;
    g_autoptr(GHashTable) staying = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < edits->len; i++) {
        const MarkEdit *edit = &g_array_index(edits, MarkEdit, i);
        const char *student = edit->student->id, *part = edit->decision.part;
        if (!is_listed(history_record(marks->history, student, ADJUSTMENT_ITEM, part)))
            list_adjustment(marks, student, edit->decision);
        g_hash_table_add(staying,
                         (void *)history_record(marks->history, student, ADJUSTMENT_ITEM, part));
    }
    FOR_EACH (const MarkRecord *, record, marks->history->records)
        if (is_listed(record) && !g_hash_table_contains(staying, record))
            list_adjustment(
                marks, record->student,
                (Decision){.item = record->item, .part = record->part, .file = sheet->path});
    return true;
}

static void share_marks(Marks *marks, const Student *member, const Student *newcomer)
{
    FOR_EACH (const MarkRecord *, record, history_records(marks->history, member->id)) {
        const MarkItem *item = marks_item_of(marks, record);
        if (!item || record->part || !record_mark(record) ||
            history_record(marks->history, newcomer->id, record->item, NULL))
            continue;
        g_autofree const char **sharers = marks_sharers(marks, member, item);
        GStrv students = arena_strings_with(marks->history->arena, (GStrv)sharers, newcomer->id);
        Decision shared = *record->current;
        shared.students = (const char *const *)students;
        shared.settles = false;
        history_add(marks->history, &shared);
    }
}

static void move_marks(Marks *marks, const Result *former, const Student *student)
{
    g_autofree char *stamp = submission_stamp(former);
    history_add_submission(marks->history, student->id, stamp);
    FOR_EACH (const MarkRecord *, record, history_records(marks->history, former->student)) {
        if (!record_mark(record))
            continue;
        Decision moved = *record->current;
        moved.students = (const char *[]){student->id, NULL};
        history_add(marks->history, &moved);
        history_add(marks->history,
                    &(Decision){(const char *[]){former->student, NULL}, record->item,
                                .part = record->part, .is_listed = moved.is_listed});
    }
}

void merge_newcomers(Marks *marks)
{
    FOR_EACH (const Student *, student, marks->roster->students) {
        if (earlier_result(marks->earlier, student->id))
            continue;
        const Result *former = g_hash_table_lookup(marks->earlier->misread, student->id);
        if (former)
            move_marks(marks, former, student);
        g_autoptr(GPtrArray) group = roster_group(student);
        for (guint j = 0; j < group->len; j++)
            if (group->pdata[j] != student)
                share_marks(marks, group->pdata[j], student);
    }
}
