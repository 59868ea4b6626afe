#include "course/marks/mark_sheet.h"

#include "base/digest.h"
#include "base/text.h"
#include "course/csv/sheet.h"
#include "report/class/cells.h"

#define STUDENT_TITLES TITLES("student", "student id", "id", "name")
#define SEEN_FORM                                                                                  \
    "^s([0-9a-f]{8})-([0-9a-f]{12}|" SEEN_NOTHING                                                  \
    ")(-again|)(?:-v(\\d{1,9}))?(?:-w(\\w{1,15})\\.(\\d{1,9}))?$()"

enum {
    DIGEST_DIGITS = 16,
};

SeenCell seen_new(const char *student, const char *decision)
{
    SeenCell seen = {0};
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, student, -1);
    g_strlcpy(seen.student, digest, sizeof seen.student);
    g_strlcpy(seen.decision, decision ?: SEEN_NOTHING, sizeof seen.decision);
    return seen;
}

char *seen_format(const SeenCell *seen)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "s%s-%s%s", seen->student, seen->decision,
                    seen->asks_again ? "-again" : "");
    if (seen->history_length)
        g_string_append_printf(text, "-v%zu", seen->history_length);
    return g_string_free(text, FALSE);
}

static bool seen_parse(const GRegex *form, const char *text, SeenCell *seen)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, text, 0, &match))
        return !*text;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    g_strlcpy(seen->student, parts[1], sizeof seen->student);
    g_strlcpy(seen->decision, parts[2], sizeof seen->decision);
    seen->asks_again = *parts[3];
    seen->history_length = g_ascii_strtoull(parts[4], NULL, 10);
    g_strlcpy(seen->draft, parts[5], sizeof seen->draft);
    seen->revision = (int)g_ascii_strtoll(parts[6], NULL, 10);
    return true;
}

typedef struct {
    size_t student, item, value, comment, name, submission, seen;
    size_t width; // 0 where a row is no header
} MarkColumns;

static MarkColumns find_mark_columns(const Sheet *sheet, size_t row)
{
    MarkColumns columns = {
        .student = sheet_find(sheet, row, STUDENT_TITLES),
        .item = sheet_find(sheet, row, TITLES("item")),
        .value = sheet_find(sheet, row, TITLES("value", "points", "mark")),
        .comment = sheet_find(sheet, row, TITLES("comment", "comments", "note", "notes")),
        .name = sheet_find(sheet, row, TITLES("name")),
        .submission = sheet_find(sheet, row, TITLES("submission")),
        .seen = sheet_find(sheet, row, TITLES("seen")),
    };
    if (columns.student != NO_COLUMN && columns.item != NO_COLUMN && columns.value != NO_COLUMN)
        columns.width = sheet_width(sheet, row);
    return columns;
}

static const MarkColumns UNTITLED_ADJUST_COLUMNS = {0,         NO_COLUMN, 1,         2,
                                                    NO_COLUMN, NO_COLUMN, NO_COLUMN, .width = 3};

static MarkColumns find_adjust_columns(const Sheet *sheet, size_t row)
{
    MarkColumns columns = UNTITLED_ADJUST_COLUMNS;
    columns.student = sheet_find(sheet, row, STUDENT_TITLES);
    columns.value = sheet_find(sheet, row, TITLES("points", "adjustment"));
    columns.comment =
        sheet_find(sheet, row, TITLES("note", "notes", "comment", "comments", "reason"));
    columns.name = sheet_find(sheet, row, TITLES("name"));
    bool is_header = columns.student != NO_COLUMN && columns.value != NO_COLUMN;
    columns.width = is_header ? sheet_width(sheet, row) : 0;
    return columns;
}

static bool is_mark_header(const Sheet *sheet, size_t row)
{
    return find_mark_columns(sheet, row).width > 0;
}

static bool is_adjust_header(const Sheet *sheet, size_t row)
{
    return find_adjust_columns(sheet, row).width > 0;
}

static bool starts_without_header(const Sheet *sheet, size_t row)
{
    Points points;
    return row == 0 && sheet_points(sheet, (Place){0}, sheet_text(sheet, row, 1), &points, NULL);
}

static bool fail_at_own_cell(const Sheet *sheet, size_t row, size_t column, GError **error)
{
    return fail_at(error, sheet_place(sheet, row, column),
                   "this is not what pegmark wrote here; empty the cell, and put a comment that "
                   "holds \"%c\" in quotes",
                   sheet->delimiter);
}

static bool check_cells(const Sheet *sheet, size_t row, const MarkColumns *columns, GError **error)
{
    const char *stamp = sheet_text(sheet, row, columns->submission);
    if (!sheet_check_text(sheet, row, columns->student, error) ||
        !sheet_check_text(sheet, row, columns->item, error) ||
        !sheet_check_shape(sheet, row, columns->width, columns->value, columns->comment, error))
        return false;
    if (*stamp &&
        (!g_str_has_prefix(stamp, "sha-") || stamp[4 + strspn(stamp + 4, "0123456789abcdef")]))
        return fail_at_own_cell(sheet, row, columns->submission, error);
    return strlen(sheet_text(sheet, row, columns->comment)) <= MARK_COMMENT_MAX_BYTES ||
           fail_at(error, sheet_place(sheet, row, columns->comment),
                   "this comment is longer than %d bytes; shorten it", MARK_COMMENT_MAX_BYTES);
}

static char *label_at(Arena *arena, const Sheet *sheet, size_t row, size_t column)
{
    const char *text = cell_unguarded(sheet_text(sheet, row, column));
    return *text ? arena_take(arena, text_label(text)) : NULL;
}

static MarkRow *read_row(Arena *arena, const Sheet *sheet, size_t index, const MarkColumns *columns)
{
    MarkRow *row = ARENA_NEW(arena, MarkRow);
    bool name_follows = columns->comment != NO_COLUMN && columns->name == columns->comment + 1;
    *row = (MarkRow){
        .student = label_at(arena, sheet, index, columns->student),
        .item = label_at(arena, sheet, index, columns->item),
        .comment = arena_take(arena, sheet_note(sheet, index, columns->comment)),
        .name = label_at(arena, sheet, index, columns->name),
        .submission = label_at(arena, sheet, index, columns->submission),
        .lacks_comment = columns->comment == NO_COLUMN,
        .line = sheet_place(sheet, index, 0).line,
        .name_column = name_follows ? columns->name + 1 : 0,
    };
    Points points;
    row->value = sheet_points(sheet, sheet_place(sheet, index, columns->value),
                              sheet_text(sheet, index, columns->value), &points, &row->not_a_number)
                     ? arena_copy(arena, points_format(points).text)
                     : label_at(arena, sheet, index, columns->value);
    arena_keep(arena, row->not_a_number, (GDestroyNotify)g_error_free);
    return row;
}

// Sheets that were joined end to end have several headers.
static MarkSheet *read_rows(Arena *arena, const Sheet *sheet, bool is_adjustments, GError **error)
{
    MarkSheet *read = ARENA_NEW(arena, MarkSheet);
    *read = (MarkSheet){arena_take(arena, text_label(sheet->path)),
                        arena_keep_bytes(arena, g_bytes_ref(sheet->bytes)), arena_array(arena),
                        is_adjustments};
    g_autoptr(GRegex) form = g_regex_new(SEEN_FORM, G_REGEX_RAW, 0, NULL);
    MarkColumns columns = UNTITLED_ADJUST_COLUMNS;
    for (size_t index = sheet->head; index < sheet->rows->len; index++) {
        MarkColumns titled =
            (is_adjustments ? find_adjust_columns : find_mark_columns)(sheet, index);
        if (titled.width) {
            columns = titled;
            continue;
        }
        if (!check_cells(sheet, index, &columns, error))
            return NULL;
        MarkRow *row = read_row(arena, sheet, index, &columns);
        g_ptr_array_add(read->rows, row);
        if (!seen_parse(form, sheet_text(sheet, index, columns.seen), &row->seen))
            return no_result(fail_at_own_cell(sheet, index, columns.seen, error));
    }
    return read;
}

MarkSheet *mark_sheet_read(Arena *arena, const char *path, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_read(path, (SheetTest *[]){is_mark_header, NULL},
                                        "start with the row student,item,value,comment", error);
    return sheet ? read_rows(arena, sheet, false, error) : NULL;
}

MarkSheet *adjust_sheet_read(Arena *arena, const char *path, GError **error)
{
    g_autoptr(Sheet) sheet =
        sheet_read(path, (SheetTest *[]){is_adjust_header, starts_without_header, NULL},
                   "start with the row student,points,note", error);
    return sheet ? read_rows(arena, sheet, true, error) : NULL;
}

char *mark_sheet_digest(const MarkSheet *sheet)
{
    g_autoptr(GPtrArray) lines = strings_new();
    FOR_EACH (const MarkRow *, row, sheet->rows)
        if (row->value)
            strings_add(lines, "%s\n%s\n%s\n%zu\n%s", row->student ?: "", row->item ?: "",
                        row->value, row->seen.history_length, row->comment ?: "");
    text_sort(lines);
    Digest *digest = digest_new();
    for (guint i = 0; i < lines->len; i++)
        digest_add_string(digest, lines->pdata[i]);
    char *digits = digest_finish(digest);
    digits[DIGEST_DIGITS] = '\0';
    return digits;
}

void mark_sheet_start(GString *out, bool has_conflicts)
{
    g_string_append_printf(out, "student,item,value,comment,name,submission,%sseen\n",
                           has_conflicts ? "conflict," : "");
}

void mark_sheet_append(GString *out, const WrittenRow *row, bool has_conflicts)
{
    Points points;
    g_autofree char *seen = seen_format(&row->seen);
    cell_append(out, row->student);
    cell_add(out, row->item);
    if (row->value && points_parse(row->value, &points))
        g_string_append_printf(out, ",%s", row->value);
    else
        cell_add(out, row->value);
    // Bare digits would be taken for the decimals of the value.
    if (row->comment && !row->comment[strspn(row->comment, "0123456789")])
        g_string_append_printf(out, ",\"%s\"", row->comment);
    else
        cell_add(out, row->comment);
    cell_add(out, row->name);
    cell_add(out, row->submission);
    if (has_conflicts)
        cell_add(out, row->conflict);
    cell_add(out, seen);
    g_string_append_c(out, '\n');
}
