#include "course/marks/merge.h"

#include "course/marks/edits.h"

static void add(Marks *marks, const char *student, Decision decision)
{
    decision.students = (const char *[]){student, NULL};
    if (decision.submission && decision.effect == DECISION_COUNTS)
        history_add_submission(marks->history, student, decision.submission);
    history_add(marks->history, &decision);
}

// Any adjustment used to settle its student's findings for review. A mark on the rule does that
// now, and takes what the rule's other findings took.
static void settle_reviews(Marks *marks, const Result *result, const char *stamp)
{
    FOR_EACH (const Finding *, finding, result->adjustments->len > 0 ? result->findings : NULL) {
        if (!finding->review ||
            history_record(marks->history, result->student, finding->rule, NULL))
            continue;
        Points taken = 0;
        FOR_EACH (const Finding *, other, result->findings)
            taken += g_str_equal(other->rule, finding->rule) ? other->penalty : 0;
        PointsText value = points_format(taken);
        add(marks, result->student,
            (Decision){.item = finding->rule, .value = value.text, .submission = stamp});
    }
}

static void take_result(Marks *marks, const Result *result)
{
    FOR_EACH (const StaffMark *, mark, result->marks) {
        PointsText value = points_format(mark->value);
        if (mark->is_given)
            add(marks, result->student,
                (Decision){.item = mark->item,
                           .value = mark->file ?: value.text,
                           .comment = mark->comment,
                           .submission = mark->given_to});
    }
    g_autofree char *stamp = submission_stamp(result);
    settle_reviews(marks, result, stamp);
    history_add_submission(marks->history, result->student, stamp);
}

static const char *student_of(const Marks *marks, const MarkRow *row)
{
    const Student *student = lookup_student(marks->lookup, row->student);
    return student ? student->id : row->student;
}

static void add_row(Marks *marks, const char *student, const MarkRow *row, DecisionEffect effect)
{
    add(marks, student,
        (Decision){.item = row->item,
                   .value = row->value,
                   .comment = row->comment,
                   .submission = row->submission,
                   .effect = effect});
}

static void add_adjustment(Marks *marks, GHashTable *counts, const char *student, const char *value,
                           const char *note)
{
    Decision decision = {
        .item = ADJUSTMENT_ITEM, .value = value, .comment = note, .is_listed = true};
    decision.part = adjustment_part(marks->history, counts, student, &decision);
    add(marks, student, decision);
}

// The file has the last word, and also holds the adjustments of students who have left.
static bool take_adjustments(Marks *marks, const ResultsFolder *folder, GError **error)
{
    g_autoptr(GHashTable) counts = string_table_new();
    bool has_file = results_folder_has(folder, RESULTS_OLD_ADJUSTMENTS);
    FOR_EACH (const Result *, result, has_file ? NULL : marks->earlier->results)
        FOR_EACH (const Adjustment *, adjustment, result->adjustments)
            add_adjustment(marks, counts, result->student, points_format(adjustment->points).text,
                           adjustment->note);
    g_autofree char *path = results_folder_path(folder, RESULTS_OLD_ADJUSTMENTS);
    const MarkSheet *sheet = has_file ? adjust_sheet_read(folder->arena, path, error) : NULL;
    if (!sheet)
        return !has_file;
    FOR_EACH (const MarkRow *, row, sheet->rows) {
        if (!row->comment && g_str_equal(row->value ?: "0", "0"))
            continue;
        if (row->not_a_number || !row->student)
            return fail_at(error, (Place){sheet->path, row->line, 1},
                           "this row needs a student and a number of points");
        add_adjustment(marks, counts, student_of(marks, row), row->value, row->comment);
    }
    return true;
}

// marks.csv alone holds the marks of students and items that are gone, or were in the last run.
static void take_uncounted(Marks *marks, const MarkSheet *kept)
{
    FOR_EACH (const MarkRow *, row, kept->rows) {
        if (!row->student || !row->item || !row->submission || row->not_a_number ||
            *row->seen.student)
            continue;
        const char *student = student_of(marks, row);
        bool has_counted = earlier_result(marks->earlier, student) && marks_item(marks, row->item);
        if (!has_counted && !history_record(marks->history, student, row->item, NULL))
            add_row(marks, student, row, DECISION_COUNTS);
    }
}

// So that an old copy of a sheet does not bring them back.
static void take_replaced(Marks *marks, const ResultsFolder *folder)
{
    g_autofree char *path = results_folder_path(folder, RESULTS_REPLACED "/" RESULTS_MARKS);
    const MarkSheet *sheet = mark_sheet_read(folder->arena, path, NULL);
    FOR_EACH (const MarkRow *, row, sheet ? sheet->rows : NULL) {
        if (row->student && row->item && row->value)
            add_row(marks, row->student, row, DECISION_REPEATS);
    }
}

bool migrate_marks(Marks *marks, const ResultsFolder *folder, const MarkSheet *kept, GError **error)
{
    FOR_EACH (const Result *, result, marks->earlier->results)
        take_result(marks, result);
    if (kept)
        take_uncounted(marks, kept);
    take_replaced(marks, folder);
    return take_adjustments(marks, folder, error);
}
