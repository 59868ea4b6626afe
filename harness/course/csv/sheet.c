#include "course/csv/sheet.h"

#include "base/disk.h"
#include "base/text.h"
#include "report/class/cells.h"
#include "suite/saved_text.h"

#include <csv.h>

enum {
    SHOWN_MAX_BYTES = 60
};

typedef struct {
    size_t row, column;
    const char *text;
} CellEdit;

// A comma is last, because it also turns up inside the numbers of files that use the others.
static const char DELIMITERS[] = ";\t,";

typedef struct {
    Sheet *sheet;
    size_t position, cell_start, line;
    SheetRow row;
    bool row_has_text;
} SheetParser;

static void end_cell(void *data, size_t length, void *context)
{
    SheetParser *reader = context;
    g_autoptr(GString) text = g_string_new_len(data, (gssize)length);
    g_string_replace(text, "\u00a0", " ", 0);
    Cell cell = {
        .text = g_string_chunk_insert(reader->sheet->texts, g_strstrip(text->str)),
        .start = (uint32_t)reader->cell_start,
        .end = (uint32_t)reader->position,
    };
    g_array_append_val(reader->sheet->cells, cell);
    reader->row.cell_count++;
    reader->row_has_text |= *cell.text != '\0';
    reader->cell_start = reader->position + 1;
}

static void end_row(int terminator G_GNUC_UNUSED, void *context)
{
    SheetParser *reader = context;
    if (reader->row_has_text)
        g_array_append_val(reader->sheet->rows, reader->row);
    else
        g_array_set_size(reader->sheet->cells, (guint)reader->row.first_cell);
    reader->row = (SheetRow){.line = reader->line, .first_cell = reader->sheet->cells->len};
    reader->row_has_text = false;
    reader->cell_start = reader->position + 1;
}

// The rows before a fault are kept. Bytes are fed one by one, since libcsv tells no positions.
static bool parse(Sheet *sheet, size_t start, size_t max_rows, GError **error)
{
    const unsigned char options = CSV_REPALL_NL | CSV_STRICT_FINI;
    struct csv_parser parser;
    csv_init(&parser, options);
    csv_set_delim(&parser, sheet->delimiter);
    g_array_set_size(sheet->rows, 0);
    g_array_set_size(sheet->cells, 0);
    g_string_chunk_clear(sheet->texts);

    Slice file = slice_of_bytes(sheet->bytes);
    SheetParser reader = {sheet, .position = start, .cell_start = start, .line = 1, .row.line = 1};
    bool sound = true;
    for (; sound && reader.position < file.length && sheet->rows->len < max_rows &&
           sheet->cells->len <= SHEET_MAX_CELLS;
         reader.position++) {
        const char *byte = file.data + reader.position;
        bool ends_line = *byte == '\n' || *byte == '\r';
        reader.line += ends_line && !(*byte == '\n' && reader.position > 0 && byte[-1] == '\r');
        // A stray quote is harmless in a bare cell; in a quoted one it would swallow whole rows.
        csv_set_opts(&parser, options | (parser.quoted ? CSV_STRICT : 0));
        sound = csv_parse(&parser, byte, 1, end_cell, end_row, &reader) == 1;
    }
    sound = sound && csv_fini(&parser, end_cell, end_row, &reader) == 0;
    csv_free(&parser);

    Place place = {sheet->path, reader.row.line, reader.row.cell_count + 1};
    if (sheet->cells->len > SHEET_MAX_CELLS)
        return fail_at(error, place,
                       "there are more than %d cells; remove the columns that are "
                       "not needed",
                       SHEET_MAX_CELLS);
    return sound || fail_at(error, place,
                            "this cell's quotes do not pair up; put it all in "
                            "quotes, and double each quote inside it");
}

static bool find_head(Sheet *sheet, size_t start, SheetTest *is_head)
{
    sheet->head = SHEET_MAX_TITLE_ROWS;
    char best = '\0';
    for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
        sheet->delimiter = *delimiter;
        parse(sheet, start, SHEET_MAX_TITLE_ROWS + 1, NULL);
        for (size_t row = 0; row < MIN(sheet->head, sheet->rows->len); row++)
            if (is_head(sheet, row)) {
                sheet->head = row;
                best = *delimiter;
            }
    }
    sheet->delimiter = best;
    return best != '\0';
}

Sheet *sheet_read(const char *path, SheetTest *const *tests, const char *wanted, GError **error)
{
    g_autoptr(Sheet) sheet = g_new(Sheet, 1);
    *sheet = (Sheet){
        .path = g_strdup(path),
        .bytes = disk_read(path, SHEET_MAX_BYTES, error),
        .rows = g_array_new(FALSE, FALSE, sizeof(SheetRow)),
        .cells = g_array_new(FALSE, FALSE, sizeof(Cell)),
        .edits = g_array_new(FALSE, FALSE, sizeof(CellEdit)),
        .texts = g_string_chunk_new(4096),
    };
    Slice file = slice_of_bytes(sheet->bytes);
    Slice text;
    if (!sheet->bytes || !saved_text_open(path, file, &text, error))
        return NULL;
    size_t start = file.length - text.length;
    while (*tests && !find_head(sheet, start, *tests))
        tests++;
    if (memchr(text.data, '\0', text.length))
        fail_at(error, (Place){path, 1, 1}, "this is not a CSV file; save it as \"CSV UTF-8\"");
    else if (!*tests)
        fail_at(error, (Place){path, 1, 1}, "there is no header row that pegmark knows; %s",
                wanted);
    else if (parse(sheet, start, SIZE_MAX, error))
        return g_steal_pointer(&sheet);
    return NULL;
}

void sheet_free(Sheet *sheet)
{
    if (!sheet)
        return;
    g_free(sheet->path);
    g_bytes_unref(sheet->bytes);
    g_array_unref(sheet->rows);
    g_array_unref(sheet->cells);
    g_array_unref(sheet->edits);
    g_string_chunk_free(sheet->texts);
    g_free(sheet);
}

static const SheetRow *row_at(const Sheet *sheet, size_t row)
{
    return &g_array_index(sheet->rows, SheetRow, row);
}

static const Cell *cell_at(const Sheet *sheet, size_t row, size_t column)
{
    return &g_array_index(sheet->cells, Cell, row_at(sheet, row)->first_cell + column);
}

const char *sheet_text(const Sheet *sheet, size_t row, size_t column)
{
    bool exists = row < sheet->rows->len && column < row_at(sheet, row)->cell_count;
    return exists ? cell_at(sheet, row, column)->text : "";
}

size_t sheet_width(const Sheet *sheet, size_t row)
{
    size_t width = row < sheet->rows->len ? row_at(sheet, row)->cell_count : 0;
    while (width > 0 && !*sheet_text(sheet, row, width - 1))
        width--;
    return width;
}

size_t sheet_find(const Sheet *sheet, size_t row, const char *const *titles)
{
    size_t width = sheet_width(sheet, row);
    for (; *titles; titles++)
        for (size_t column = 0; column < width; column++)
            if (g_ascii_strcasecmp(sheet_text(sheet, row, column), *titles) == 0)
                return column;
    return NO_COLUMN;
}

Place sheet_place(const Sheet *sheet, size_t row, size_t column)
{
    return (Place){sheet->path, row_at(sheet, row)->line, column + 1};
}

// 1,250 anywhere, and 1.250 where the decimal mark is usually a comma.
static bool may_hold_thousands(const Sheet *sheet, const char *number)
{
    const char *digits = number + strspn(number, "+-");
    size_t whole = strspn(digits, "0123456789");
    bool doubtful_mark = digits[whole] == ',' || (digits[whole] == '.' && sheet->delimiter == ';');
    return doubtful_mark && whole >= 1 && whole <= 3 && *digits != '0' &&
           strlen(digits + whole + 1) == 3;
}

bool sheet_points(const Sheet *sheet, Place place, const char *text, Points *points, GError **error)
{
    // An apostrophe keeps a spreadsheet from taking "+2" for a formula.
    g_autoptr(GString) number = g_string_new(text + (*text == '\''));
    g_string_replace(number, "\u2212", "-", 1);
    bool ambiguous = may_hold_thousands(sheet, number->str);
    bool is_number = points_parse(g_strdelimit(number->str, ",", '.'), points);
    if (is_number && !ambiguous)
        return true;
    g_autofree char *cut = text_from_bytes(slice_of_string(text), SHOWN_MAX_BYTES);
    g_autofree char *shown = text_label(cut);
    return fail_at(error, place, "\"%s\" %s", shown,
                   is_number ? "could have a thousands mark or a decimal mark; write it with no "
                               "thousands mark, and with two or four decimals"
                             : "is not a number of points; write one like 2, -1.5 or 0,25");
}

bool sheet_check_text(const Sheet *sheet, size_t row, size_t column, GError **error)
{
    return g_utf8_validate(sheet_text(sheet, row, column), -1, NULL) ||
           fail_at(error, sheet_place(sheet, row, column),
                   "this cell is not in UTF-8; save the file as \"CSV UTF-8\"");
}

static bool is_quoted(const Sheet *sheet, size_t row, size_t column)
{
    return slice_of_bytes(sheet->bytes).data[cell_at(sheet, row, column)->start] == '"';
}

bool sheet_check_shape(const Sheet *sheet, size_t row, size_t width, size_t number_column,
                       size_t note_column, GError **error)
{
    // Between commas, -2,5 falls into two cells.
    const char *note = sheet_text(sheet, row, note_column);
    bool splits_number = sheet->delimiter == ',' && note_column == number_column + 1 && *note &&
                         !note[strspn(note, "0123456789")] && !is_quoted(sheet, row, note_column);
    if (splits_number || sheet_width(sheet, row) > width)
        return fail_at(error, sheet_place(sheet, row, number_column),
                       "this row %s; put a number or note that holds \"%c\" in quotes",
                       splits_number ? "has only digits as its note" : "has too many cells",
                       sheet->delimiter);
    return sheet_check_text(sheet, row, note_column, error);
}

char *sheet_note(const Sheet *sheet, size_t row, size_t column)
{
    g_autoptr(GString) lines = g_string_new(cell_unguarded(sheet_text(sheet, row, column)));
    g_string_replace(lines, "\r\n", "\n", 0);
    g_strdelimit(lines->str, "\r", '\n');
    return lines->len ? text_from_bytes(slice_of_buffer(lines), SIZE_MAX) : NULL;
}

void sheet_edit(Sheet *sheet, size_t row, size_t column, const char *text)
{
    CellEdit edit = {row, column, g_string_chunk_insert(sheet->texts, text)};
    g_array_append_val(sheet->edits, edit);
}

void sheet_drop_row(Sheet *sheet, size_t row)
{
    g_array_append_vals(sheet->edits, &(CellEdit){row, 0, NULL}, 1);
}

static int in_file_order(const void *a, const void *b)
{
    const CellEdit *left = a, *right = b;
    if (left->row != right->row)
        return left->row < right->row ? -1 : 1;
    return (left->column > right->column) - (left->column < right->column);
}

static void append_cell(GString *out, const Sheet *sheet, const char *text, bool was_quoted)
{
    bool needs_quotes = was_quoted || strchr(text, sheet->delimiter) || strpbrk(text, "\";\r\n");
    g_autoptr(GString) doubled = g_string_new(text);
    g_string_replace(doubled, "\"", "\"\"", 0);
    g_string_append_printf(out, needs_quotes ? "\"%s\"" : "%s", doubled->str);
}

GBytes *sheet_fill(Sheet *sheet)
{
    GArray *edits = sheet->edits;
    Slice file = slice_of_bytes(sheet->bytes);
    GString *filled = g_string_sized_new(file.length);
    size_t copied = 0;
    g_array_sort(edits, in_file_order);
    const CellEdit *all = (const CellEdit *)edits->data;
    for (size_t i = 0; i < edits->len; i++) {
        const CellEdit *edit = &all[i];
        size_t last = row_at(sheet, edit->row)->cell_count - 1;
        const Cell *cell = cell_at(sheet, edit->row, MIN(edit->column, last));
        size_t kept_end = edit->column <= last ? cell->start : cell->end;
        g_string_append_len(filled, file.data + copied, (gssize)(kept_end - copied));
        if (!edit->text) {
            copied = edit->row + 1 < sheet->rows->len ? cell_at(sheet, edit->row + 1, 0)->start
                                                      : file.length;
            continue;
        }
        // A short row is lengthened, from its last cell or from one that was just added.
        if (i > 0 && all[i - 1].row == edit->row)
            last = MAX(last, all[i - 1].column);
        for (; last < edit->column; last++)
            g_string_append_c(filled, sheet->delimiter);
        append_cell(filled, sheet, edit->text, kept_end < cell->end && file.data[kept_end] == '"');
        copied = cell->end;
    }
    g_string_append_len(filled, file.data + copied, (gssize)(file.length - copied));
    return g_string_free_to_bytes(filled);
}
