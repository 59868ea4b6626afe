#include "course/marks/edits.h"

#include "base/digest.h"
#include "base/text.h"

// As a value, it withdraws a mark, even in a row that has no mark to empty.
#define NO_MARK "none"

enum {
    PART_DIGITS = 8
};

typedef struct {
    Marks *marks;
    const MarkSheet *sheet;
    GArray *edits;
    GHashTable *indexes;   // from the name of a mark to its place in `edits`, plus 1
    GHashTable *counts;    // for adjustment_part()
    GHashTable *untouched; // the set of the Decisions whose own rows are as they were written
} EditFinder;

static Place place_of(const EditFinder *finder, const MarkRow *row)
{
    return (Place){finder->sheet->path, row->line, 1};
}

static bool was_written_for(const MarkRow *row, const char *student)
{
    return g_str_equal(row->seen.student, seen_new(student, NULL).student);
}

// The record whose decision the row names, or NULL.
static const MarkRecord *record_seen(const Marks *marks, const MarkRow *row)
{
    const Decision *seen = history_decision(marks->history, row->seen.decision);
    for (const char *const *id = seen ? seen->students : NULL; id && *id; id++)
        if (was_written_for(row, *id))
            return history_record(marks->history, *id, seen->item, seen->part);
    return NULL;
}

const Decision *written_mark(const Marks *marks, const MarkRow *row)
{
    const MarkRecord *record = row->seen.asks_again ? NULL : record_seen(marks, row);
    const Decision *seen = history_decision(marks->history, row->seen.decision);
    const Decision *mark = record ? record_current_at(record, seen->number) : NULL;
    return mark && mark->value ? mark : NULL;
}

// To delete a column is not to erase every comment.
static const char *comment_of(const Marks *marks, const MarkRow *row)
{
    const Decision *written = row->lacks_comment ? written_mark(marks, row) : NULL;
    return written ? written->comment : row->comment;
}

// A row that was copied for another student or item is a new one.
static bool is_about(const Marks *marks, const MarkRow *row, const MarkRecord *record)
{
    const Student *student = lookup_student(marks->lookup, row->student);
    return (!student || g_str_equal(student->id, record->student)) &&
           marks_item(marks, row->item ?: "") == marks_item_of(marks, record);
}

// Earlier releases wrote no `seen`.
static bool is_from_before_the_history(const Marks *marks, const MarkRow *row)
{
    if (*row->seen.student || !row->submission || !row->student || !row->item)
        return false;
    const Student *student = lookup_student(marks->lookup, row->student);
    const MarkRecord *record =
        history_record(marks->history, student ? student->id : row->student, row->item, NULL);
    const Decision *first = record ? record->decisions->pdata[0] : NULL;
    return first && !first->file && first->effect == DECISION_COUNTS &&
           g_strcmp0(first->submission, row->submission) == 0 &&
           decisions_agree(first, &(Decision){.value = row->value, .comment = row->comment});
}

static bool is_as_written(const Marks *marks, const MarkRow *row)
{
    const Decision *mark = written_mark(marks, row);
    return !*row->seen.draft &&
           decisions_agree(mark,
                           &(Decision){.value = row->value, .comment = comment_of(marks, row)}) &&
           (!mark || (is_about(marks, row, record_seen(marks, row)) &&
                      (!row->submission || !mark->submission ||
                       g_str_equal(row->submission, mark->submission))));
}

// A spreadsheet makes 1.1 of the id 1.10, and sorting one column alone gives it to other rows.
static bool check_student(const EditFinder *finder, const MarkRow *row, const Student *student,
                          GError **error)
{
    Place place = place_of(finder, row);
    const Student *named = lookup_student(finder->marks->lookup, row->name);
    g_autofree char *name = roster_spelling(row->name ?: student->name);
    bool is_theirs =
        (named && g_str_equal(named->id, student->id)) || g_str_equal(name, student->name);
    bool was_theirs = !*row->seen.student || was_written_for(row, student->id);
    for (char **id = student->other_ids; id && *id; id++)
        was_theirs |= was_written_for(row, *id);
    if ((named && !is_theirs) || !was_theirs)
        return fail_at(error, place,
                       "the id is %s, but the rest of this row is another student's; a spreadsheet "
                       "may have changed the id. Correct it, or empty the cells after the comment",
                       student->id);
    place.column = row->name_column;
    return is_theirs || !row->name_column || row->submission || !row->item ||
           fail_at(error, place,
                   "this is not the student's name; put a comment that holds a comma in quotes");
}

static bool fail_at_item(const EditFinder *finder, const MarkRow *row, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const MarkItem *, item, finder->marks->items)
        if (item->kind <= MARK_LATE)
            g_ptr_array_add(names, item->name);
    g_autofree char *list = text_list(names);
    bool is_late = g_ascii_strcasecmp(row->item ?: "", LATE_ITEM) == 0;
    return fail_at(error, place_of(finder, row), "\"%.300s\" is no item of this suite; %s%s",
                   row->item ?: "",
                   is_late ? "add `late` to the suite"
                   : *list ? "it has "
                           : "add it under `manual`",
                   is_late ? "" : list);
}

// The stamp of what the student has handed in now, which the history then knows.
static const char *current_stamp(Marks *marks, const Student *student)
{
    g_autoptr(Submission) submission = roster_load(marks->roster, student, NULL);
    g_autofree char *stamp = stamp_of_digest(submission ? fileset_sha256(submission->files) : NULL);
    history_add_submission(marks->history, student->id, stamp);
    return history_keep(marks->history, stamp);
}

// A row that does not say was filled in from the reports as they stood before this run.
static bool find_submission(const EditFinder *finder, const MarkRow *row, MarkEdit *edit,
                            GError **error)
{
    Marks *marks = finder->marks;
    const Result *reported = earlier_result(marks->earlier, edit->student->id);
    g_autofree char *stamp = reported && !reported->error ? submission_stamp(reported) : NULL;
    edit->names_submission = row->submission != NULL;
    edit->decision.submission = history_keep(marks->history, row->submission ?: stamp);
    if (!row->submission && !stamp && edit->item->kind != MARK_ADJUSTMENT)
        edit->decision.submission = current_stamp(marks, edit->student);
    return !row->submission ||
           history_submission_rank(marks->history, edit->student->id, row->submission) ||
           g_str_equal(row->submission, current_stamp(marks, edit->student)) ||
           fail_at(
               error, place_of(finder, row),
               "this row is about a submission of %s that was never graded here, so it may be of "
               "another assignment; if it is of this one, empty the cells after the comment",
               edit->student->id);
}

// A program is named by a file, or by one of several Java classes in a file.
static bool check_program(const EditFinder *finder, const MarkRow *row, const MarkEdit *edit,
                          GError **error)
{
    g_autoptr(Submission) submission = roster_load(finder->marks->roster, edit->student, error);
    if (!submission)
        return false;
    g_autofree char *stamp = stamp_of_digest(fileset_sha256(submission->files));
    g_autofree char *class = g_strconcat(
        "class ", strrchr(row->value, '.') ? strrchr(row->value, '.') + 1 : row->value, NULL);
    // A sheet from before the submission changed is no mistake.
    bool fits = row->submission && !g_str_equal(row->submission, stamp);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH_FILE (file, submission->files) {
        g_autofree char *name = text_label(file->name);
        fits |=
            g_str_equal(name, row->value) || slice_contains(slice_of_bytes(file->content), class);
        g_ptr_array_add(names, file->name);
    }
    g_autofree char *list = text_list(names);
    return fits || fail_at(error, place_of(finder, row), "%s handed in no \"%.300s\"; they have %s",
                           edit->student->id, row->value, *list ? list : "no files");
}

static bool check_value(const EditFinder *finder, const MarkRow *row, const MarkEdit *edit,
                        GError **error)
{
    if (edit->item->kind == MARK_PROGRAM)
        return check_program(finder, row, edit, error);
    if (row->not_a_number) {
        g_propagate_error(error, g_error_copy(row->not_a_number));
        return false;
    }
    g_autofree char *source = place_format(place_of(finder, row));
    return marks_check_value(edit->item, row->value, source, error);
}

// Who repeats a value in the empty row below a mark keeps its comment.
static const char *earlier_comment(const MarkRecord *record, const Decision *seen,
                                   const char *value)
{
    for (guint i = record->decisions->len; i-- > 0;) {
        const Decision *decision = record->decisions->pdata[i];
        if (decision->number > seen->number || decision->effect == DECISION_REPEATS)
            continue;
        if (g_strcmp0(decision->value, value) == 0)
            return decision->comment;
        if (decision->effect == DECISION_COUNTS && decision->settles)
            break;
    }
    return NULL;
}

const char *adjustment_part(History *history, GHashTable *counts, const char *student,
                            const Decision *decision)
{
    Digest *digest = digest_new();
    digest_add_string(digest, decision->value);
    digest_add_string(digest, decision->comment);
    g_autofree char *digits = digest_finish(digest);
    size_t count = string_table_count(counts, g_strconcat(digits, student, NULL));
    return arena_printf(history->arena, "%.*s-%zu", PART_DIGITS, digits, count);
}

// Fills in what the row's last cell tells. A row that was copied to make another mark tells
// nothing.
static void take_seen(const EditFinder *finder, const MarkRow *row, MarkEdit *edit)
{
    History *history = finder->marks->history;
    Decision *decision = &edit->decision;
    const MarkRecord *record = record_seen(finder->marks, row);
    bool is_adjustment = edit->item->kind == MARK_ADJUSTMENT;
    bool is_copy =
        record ? marks_item_of(finder->marks, record) != edit->item ||
                     (is_adjustment &&
                      g_hash_table_contains(finder->untouched, written_mark(finder->marks, row)))
               : is_adjustment;
    if (is_adjustment)
        decision->part = is_copy
                             ? adjustment_part(history, finder->counts, edit->student->id, decision)
                             : record->part;
    if (is_copy)
        return;
    decision->seen = history_keep(history, row->seen.decision);
    decision->draft = history_keep(history, row->seen.draft);
    decision->revision = row->seen.revision;
    edit->asks_again = row->seen.asks_again;
    if (record && edit->asks_again && !decision->comment)
        decision->comment =
            earlier_comment(record, history_decision(history, decision->seen), decision->value);
}

// Positive if `a` says more than `b` about one mark, negative if less, and 0 if neither does.
static int compare_edits(const History *history, const MarkEdit *a, const MarkEdit *b)
{
    if (!a->decision.value != !b->decision.value)
        return a->decision.value ? 1 : -1;
    int lead = (int)history_submission_rank(history, a->student->id, a->decision.submission) -
               (int)history_submission_rank(history, b->student->id, b->decision.submission);
    if (lead && a->student == b->student)
        return lead;
    return g_strcmp0(a->decision.value, b->decision.value) == 0 ? a->asks_again - b->asks_again : 0;
}

static bool add_edit(EditFinder *finder, const MarkEdit *edit, GError **error)
{
    g_autofree const char **sharers = marks_sharers(finder->marks, edit->student, edit->item);
    char *key = g_strconcat(sharers[0], "\n", edit->item->name, "\n", edit->decision.part, NULL);
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(finder->indexes, key));
    if (!number)
        g_array_append_vals(finder->edits, edit, 1);
    g_hash_table_insert(finder->indexes, key, GSIZE_TO_POINTER(number ?: finder->edits->len));
    if (!number)
        return true;
    MarkEdit *first = &g_array_index(finder->edits, MarkEdit, number - 1);
    int lead = compare_edits(finder->marks->history, edit, first);
    if (lead > 0)
        *first = *edit;
    return lead || decisions_agree(&edit->decision, &first->decision) ||
           fail(error, FAULT_CALLER,
                "%s:%zu: %s%s has another mark for %s at %s:%zu; remove one of them",
                finder->sheet->path, edit->decision.line, sharers[1] ? "the group of " : "",
                edit->student->id, edit->item->name, finder->sheet->path, first->decision.line);
}

static bool take_row(EditFinder *finder, const MarkRow *row, GError **error)
{
    Marks *marks = finder->marks;
    MarkEdit edit = {lookup_student(marks->lookup, row->student),
                     .item = finder->sheet->is_adjustments
                                 ? marks_item_of_kind(marks, MARK_ADJUSTMENT)
                                 : marks_item(marks, row->item ?: "")};
    if (!edit.student)
        return fail_at(error, place_of(finder, row),
                       "\"%.300s\" names no one student of this class; use the \"student\" column "
                       "of grades.csv",
                       row->student ?: "");
    if (!check_student(finder, row, edit.student, error))
        return false;
    edit.id = edit.student->id;
    if (!edit.item)
        return fail_at_item(finder, row, error);
    // A list of the whole class, filled in for some, has such rows.
    if (finder->sheet->is_adjustments && !row->comment && g_str_equal(row->value ?: "0", "0"))
        return true;
    const Decision *written = written_mark(marks, row);
    if (!row->value && row->comment && !(written && g_strcmp0(written->comment, row->comment) == 0))
        return fail_at(error, place_of(finder, row),
                       "this row has a comment but no value; give it one");
    bool withdraws = !row->value || g_ascii_strcasecmp(row->value, NO_MARK) == 0;
    edit.decision = (Decision){
        .item = edit.item->kind == MARK_ADJUSTMENT ? ADJUSTMENT_ITEM : edit.item->name,
        .value = withdraws ? NULL : history_keep(marks->history, row->value),
        .comment = withdraws ? NULL : history_keep(marks->history, comment_of(marks, row)),
        .file = history_keep(marks->history, finder->sheet->path),
        .line = row->line,
    };
    take_seen(finder, row, &edit);
    return find_submission(finder, row, &edit, error) &&
           (withdraws || check_value(finder, row, &edit, error)) && add_edit(finder, &edit, error);
}

GArray *edits_in(Marks *marks, const MarkSheet *sheet, GError **error)
{
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(MarkEdit));
    g_autoptr(GHashTable) indexes = string_table_new();
    g_autoptr(GHashTable) counts = string_table_new();
    g_autoptr(GHashTable) untouched = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) edited = g_ptr_array_new();
    FOR_EACH (MarkRow *, row, sheet->rows) {
        if (is_from_before_the_history(marks, row))
            continue;
        if (!is_as_written(marks, row) || (sheet->is_adjustments && row->student))
            g_ptr_array_add(edited, row);
        else if (row->value)
            g_hash_table_add(untouched, (void *)written_mark(marks, row));
    }
    EditFinder finder = {marks, sheet, edits, indexes, counts, untouched};
    for (guint i = 0; i < edited->len; i++)
        if (!take_row(&finder, edited->pdata[i], error))
            return NULL;
    return g_steal_pointer(&edits);
}
