#include "course/marks/mark_sheet.h"

#include "base/text.h"
#include "course/csv/sheet.h"
#include "report/class/cells.h"

typedef struct {
    size_t student, item, value, comment, name, submission;
} MarkColumns;

void mark_row_free(MarkRow *row)
{
    if (!row)
        return;
    g_clear_error(&row->objection);
    FREE_ALL(row->student, row->item, row->comment, row->given_to, row->confirmed_for, row->place,
             row);
}

char *mark_row_key(const MarkRow *row)
{
    return g_strconcat(row->student, "\n", row->item, NULL);
}

bool mark_rows_agree(const MarkRow *a, const MarkRow *b)
{
    return a->value == b->value && g_str_equal(a->comment ?: "", b->comment ?: "");
}

// The item of that very name, else the first that differs from it only in letter case.
static const MarkItem *find_item(const GPtrArray *items, const char *name)
{
    g_autofree char *wanted = roster_folded(name);
    const MarkItem *found = NULL;
    for (guint i = 0; i < items->len; i++) {
        const MarkItem *item = items->pdata[i];
        g_autofree char *key = roster_folded(item->name);
        if (g_str_equal(item->name, name) || (!found && g_str_equal(key, wanted)))
            found = item;
    }
    return found;
}

static void object_to_item(MarkRow *row, const GPtrArray *items, Place place)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < items->len; i++)
        g_ptr_array_add(names, ((MarkItem *)items->pdata[i])->name);
    g_autofree char *list = text_list(names);
    bool is_late = g_ascii_strcasecmp(row->item, LATE_ITEM) == 0;
    fail_at(&row->objection, place, "\"%.300s\" is no item of this suite; %s%s", row->item,
            is_late ? "add `late` to the suite"
            : *list ? "it has "
                    : "add it under `manual`",
            is_late ? "" : list);
}

static void check_range(MarkRow *row, const MarkItem *item, Place place)
{
    static const char *const units[] = {[MARK_MANUAL] = "the points earned",
                                        [MARK_RULE] = "the points taken",
                                        [MARK_LATE] = "whole days"};
    if (row->value < 0 || row->value > item->most ||
        (item->kind == MARK_LATE && row->value % POINTS_ONE))
        fail_at(&row->objection, place, "%s cannot be %s; give %s, from 0 to %s", item->name,
                points_format(row->value).text, units[item->kind], points_format(item->most).text);
}

static void respell(char **text, const char *spelling)
{
    g_free(*text);
    *text = g_strdup(spelling);
}

void mark_row_check(MarkRow *row, const MarkNames *names, Place place)
{
    size_t student;
    const MarkItem *item = find_item(names->items, row->item);
    if (!lookup_find(names->lookup, row->student, &student)) {
        fail_at(&row->objection, place,
                "\"%.300s\" names no one student of this class; use the \"student\" column of "
                "grades.csv",
                row->student);
        return;
    }
    respell(&row->student, ((const Student *)names->students->pdata[student])->id);
    if (!item) {
        object_to_item(row, names->items, place);
        return;
    }
    respell(&row->item, item->name);
    row->is_known = true;
    check_range(row, item, place);
}

static MarkColumns find_columns(const Sheet *sheet, size_t row)
{
    return (MarkColumns){
        .student = sheet_find(sheet, row, TITLES("student", "student id", "id", "name")),
        .item = sheet_find(sheet, row, TITLES("item")),
        .value = sheet_find(sheet, row, TITLES("value", "points", "mark")),
        .comment = sheet_find(sheet, row, TITLES("comment", "comments", "note", "notes")),
        .name = sheet_find(sheet, row, TITLES("name")),
        .submission = sheet_find(sheet, row, TITLES("submission")),
    };
}

static bool is_header(const Sheet *sheet, size_t row)
{
    MarkColumns columns = find_columns(sheet, row);
    return columns.student != NO_COLUMN && columns.item != NO_COLUMN && columns.value != NO_COLUMN;
}

static bool check_cells(const Sheet *sheet, size_t row, const MarkColumns *columns, GError **error)
{
    const char *comment = sheet_text(sheet, row, columns->comment);
    const char *stamp = sheet_text(sheet, row, columns->submission);
    if (!sheet_check_text(sheet, row, columns->student, error) ||
        !sheet_check_text(sheet, row, columns->item, error) ||
        !sheet_check_shape(sheet, row, sheet_width(sheet, sheet->head), columns->value,
                           columns->comment, error))
        return false;
    if (*stamp && !g_regex_match_simple("^sha-[0-9a-f]*$", stamp, G_REGEX_RAW, 0))
        return fail_at(error, sheet_place(sheet, row, columns->submission),
                       "this is not what pegmark wrote here; empty the cell, and put a comment "
                       "that holds \"%c\" in quotes",
                       sheet->delimiter);
    if (strlen(comment) > MARK_COMMENT_MAX_BYTES)
        return fail_at(error, sheet_place(sheet, row, columns->comment),
                       "this comment is longer than %d bytes; shorten it", MARK_COMMENT_MAX_BYTES);
    return *sheet_text(sheet, row, columns->value) || !*comment ||
           fail_at(error, sheet_place(sheet, row, columns->value),
                   "this row has a comment but no value; give it one");
}

static bool spills_into_name(const Sheet *sheet, size_t row, const MarkColumns *columns,
                             const MarkNames *names)
{
    const char *name = cell_unguarded(sheet_text(sheet, row, columns->name));
    size_t student;
    if (columns->comment == NO_COLUMN || columns->name != columns->comment + 1 || !*name ||
        !lookup_find(names->lookup, sheet_text(sheet, row, columns->student), &student))
        return false;
    g_autofree char *spelling = roster_spelling(name);
    return !g_str_equal(spelling, ((const Student *)names->students->pdata[student])->name);
}

static MarkRow *read_row(const Sheet *sheet, size_t index, const MarkColumns *columns,
                         const MarkNames *names, GError **error)
{
    g_autoptr(MarkRow) row = g_new0(MarkRow, 1);
    if (!sheet_points(sheet, index, columns->value, &row->value, error))
        return NULL;
    Place place = sheet_place(sheet, index, 0);
    g_autofree char *file = text_label(place.file);
    row->place = g_strdup_printf("%s:%zu", file, place.line);
    row->student = text_label(cell_unguarded(sheet_text(sheet, index, columns->student)));
    row->item = text_label(cell_unguarded(sheet_text(sheet, index, columns->item)));
    row->comment = sheet_note(sheet, index, columns->comment, SIZE_MAX);
    row->given_to = sheet_note(sheet, index, columns->submission, SIZE_MAX);
    mark_row_check(row, names, place);
    if (!row->given_to && spills_into_name(sheet, index, columns, names)) {
        fail_at(error, sheet_place(sheet, index, columns->name),
                "this is not the student's name; put a comment that holds \"%c\" in quotes",
                sheet->delimiter);
        return NULL;
    }
    return g_steal_pointer(&row);
}

// A mark whose submission has changed is followed by a row for the new one, which then counts.
static bool add_row(GPtrArray *rows, GHashTable *indexes, MarkRow *taken, GError **error)
{
    g_autoptr(MarkRow) row = taken;
    g_autofree char *key = mark_row_key(row);
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(indexes, key));
    if (!number) {
        g_ptr_array_add(rows, g_steal_pointer(&row));
        g_hash_table_insert(indexes, g_steal_pointer(&key), GSIZE_TO_POINTER(rows->len));
        return true;
    }
    MarkRow *first = rows->pdata[number - 1];
    if (!mark_rows_agree(first, row) && g_strcmp0(first->given_to, row->given_to) == 0)
        return fail(error, FAULT_CALLER, "%s: %s has another mark for %s at %s; remove one of them",
                    row->place, row->student, row->item, first->place);
    mark_row_free(first);
    rows->pdata[number - 1] = g_steal_pointer(&row);
    return true;
}

GPtrArray *mark_sheet_read(const char *path, const MarkNames *names, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_read(path, (SheetTest *[]){is_header, NULL},
                                        "start with the row student,item,value,comment", error);
    if (!sheet)
        return NULL;
    MarkColumns columns = find_columns(sheet, sheet->head);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)mark_row_free);
    g_autoptr(GHashTable) indexes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = sheet->head + 1; index < sheet->rows->len; index++) {
        if (is_header(sheet, index))
            continue;
        if (!check_cells(sheet, index, &columns, error))
            return NULL;
        if (!*sheet_text(sheet, index, columns.value))
            continue;
        MarkRow *row = read_row(sheet, index, &columns, names, error);
        if (!row || !add_row(rows, indexes, row, error))
            return NULL;
    }
    return g_steal_pointer(&rows);
}

void mark_sheet_append(GString *out, const MarkRow *row, const char *value, const char *name)
{
    cell_append(out, row->student);
    cell_add(out, row->item);
    cell_add(out, value);
    // Bare digits would be taken for the decimals of the value.
    if (row->comment && *row->comment && !row->comment[strspn(row->comment, "0123456789")])
        g_string_append_printf(out, ",\"%s\"", row->comment);
    else
        cell_add(out, row->comment);
    cell_add(out, name);
    cell_add(out, row->given_to);
    g_string_append_c(out, '\n');
}
