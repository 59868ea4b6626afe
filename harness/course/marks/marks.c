#include "course/marks/marks.h"

#include "base/text.h"
#include "report/class/tally.h"

Marks *marks_new(History *history, const Suite *suite, const Roster *roster, const Earlier *earlier)
{
    Arena *arena = history->arena;
    Marks *marks = ARENA_NEW(arena, Marks);
    *marks = (Marks){history,
                     roster,
                     earlier,
                     arena_keep(arena, lookup_new(roster->students, LOOKUP_IDS_AND_NAMES),
                                (GDestroyNotify)lookup_free),
                     arena_keep(arena, mark_items(suite), (GDestroyNotify)g_ptr_array_unref),
                     arena_keep(arena, strings_new(), (GDestroyNotify)g_ptr_array_unref)};
    g_autofree char *name = text_label(suite->name);
    history_set_name(history, name);
    return marks;
}

const MarkItem *marks_item(const Marks *marks, const char *name)
{
    const MarkItem *alike = NULL;
    g_autofree char *wanted = roster_folded(name);
    FOR_EACH (const MarkItem *, item, marks->items) {
        if (g_str_equal(item->name, name))
            return item;
        g_autofree char *key = roster_folded(item->name);
        alike = alike ?: g_str_equal(key, wanted) ? item : NULL;
    }
    return alike;
}

const MarkItem *marks_item_of_kind(const Marks *marks, StaffMarkKind kind)
{
    FOR_EACH (const MarkItem *, item, marks->items)
        if (item->kind == kind)
            return item;
    return NULL;
}

const MarkItem *marks_item_of(const Marks *marks, const MarkRecord *record)
{
    if (record->part)
        return marks_item_of_kind(marks, MARK_ADJUSTMENT);
    const MarkItem *item = marks_item(marks, record->item);
    return item && item->kind != MARK_ADJUSTMENT ? item : NULL;
}

const Student *marks_student(const Marks *marks, const char *id)
{
    const Student *student = lookup_student(marks->lookup, id);
    return student && g_str_equal(student->id, id) ? student : NULL;
}

static const Decision *latest_of(const Marks *marks, const char *student, const MarkItem *item)
{
    const MarkRecord *record = history_record(marks->history, student, item->name, NULL);
    return record ? record->latest : NULL;
}

const char **marks_sharers(const Marks *marks, const Student *student, const MarkItem *item)
{
    g_autoptr(GPtrArray) group = roster_group(student);
    const char **ids = g_new0(const char *, group->len + 1);
    size_t count = 0;
    FOR_EACH (const Student *, member, group)
        if (member == student ||
            (item->kind != MARK_ADJUSTMENT &&
             latest_of(marks, member->id, item) == latest_of(marks, student->id, item)))
            ids[count++] = member->id;
    return ids;
}

bool marks_check_value(const MarkItem *item, const char *value, const char *source, GError **error)
{
    static const char *const units[] = {[MARK_MANUAL] = "the points earned",
                                        [MARK_RULE] = "the points taken",
                                        [MARK_LATE] = "whole days"};
    Points points = -1;
    points_parse(value, &points);
    if (item->kind >= G_N_ELEMENTS(units) ||
        (points >= 0 && points <= item->most &&
         (item->kind != MARK_LATE || points % POINTS_ONE == 0)))
        return true;
    return fail(error, FAULT_CALLER, "%s: %s cannot be %s; give %s, from 0 to %s", source,
                item->name, value, units[item->kind], points_format(item->most).text);
}

bool marks_check_ranges(const Marks *marks, GError **error)
{
    FOR_EACH (const MarkRecord *, record, marks->history->records) {
        const MarkItem *item = marks_item_of(marks, record);
        g_autofree char *source = g_strconcat(RESULTS_MARKS ", ", record->student, NULL);
        if (item && record_mark(record) && marks_student(marks, record->student) &&
            !marks_check_value(item, record->current->value, source, error))
            return false;
    }
    return true;
}

const char *marks_program(const Marks *marks, const Student *student)
{
    const char *item = marks_item_of_kind(marks, MARK_PROGRAM)->name;
    const Decision *mark = record_mark(history_record(marks->history, student->id, item, NULL));
    return mark ? mark->value : NULL;
}

static void give_mark(Result *result, const MarkItem *item, const Decision *decision,
                      GPtrArray *remarks)
{
    StaffMark *mark = g_new(StaffMark, 1);
    *mark = (StaffMark){item->kind, g_strdup(item->name),
                        .most = item->kind == MARK_MANUAL ? item->most : 0};
    g_ptr_array_add(result->marks, mark);
    if (!decision)
        return;
    mark->is_given = true;
    if (item->kind == MARK_PROGRAM)
        mark->file = g_strdup(decision->value);
    else
        points_parse(decision->value, &mark->value);
    mark->comment = g_strdup(decision->comment);
    mark->given_to = g_strdup(decision->submission);
    g_autofree char *label = student_label(result);
    if (mark_is_stale(result, mark))
        strings_add(remarks, "Check again: %s, %s: %s was given before the submission changed",
                    label, mark->item, decision->value);
}

static void give_conflicts(Result *result, const MarkItem *item, const MarkRecord *record,
                           GPtrArray *remarks)
{
    g_autofree char *label = student_label(result);
    g_autofree char *current = decision_spell(record->current);
    FOR_EACH (const Decision *, rival, record->rivals) {
        g_autofree char *other = decision_spell(rival);
        MarkConflict conflict = {g_strdup(item->name), g_strdup(rival->value),
                                 g_strdup(rival->comment), decision_source(rival)};
        g_ptr_array_add(result->conflicts, g_memdup2(&conflict, sizeof conflict));
        strings_add(remarks, "Conflict: %s, %s: %s counts, but %s says %s", label, item->name,
                    current, conflict.source, other);
    }
}

static void give_all(const Marks *marks, Result *result, GPtrArray *remarks)
{
    FOR_EACH (const MarkItem *, item, marks->items) {
        const Decision *mark =
            record_mark(history_record(marks->history, result->student, item->name, NULL));
        if (item->kind == MARK_MANUAL || (mark && item->kind != MARK_ADJUSTMENT))
            give_mark(result, item, mark, remarks);
    }
    FOR_EACH (const MarkRecord *, record, history_records(marks->history, result->student)) {
        if (marks_item_of(marks, record))
            give_conflicts(result, marks_item_of(marks, record), record, remarks);
        if (!record->part || !record_mark(record))
            continue;
        Adjustment adjustment = {.note = g_strdup(record->current->comment)};
        points_parse(record->current->value, &adjustment.points);
        g_ptr_array_add(result->adjustments, g_memdup2(&adjustment, sizeof adjustment));
    }
}

void marks_apply(Marks *marks, const GPtrArray *results)
{
    GPtrArray *remarks = marks->remarks;
    FOR_EACH (Result *, result, results) {
        g_autofree char *stamp = submission_stamp(result);
        history_add_submission(marks->history, result->student, stamp);
        give_all(marks, result, remarks);
    }
    FOR_EACH (const MarkRecord *, record, marks->history->records) {
        bool has_student = marks_student(marks, record->student);
        if (record_mark(record) && !(has_student && marks_item_of(marks, record)))
            strings_add(remarks, "Kept, but not counted: %s, %s: %s", record->student, record->item,
                        has_student ? "the suite has no such item"
                                    : "the class has no such student");
    }
}
