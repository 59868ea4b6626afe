// CSV as spreadsheets save it: commas, semicolons or tabs, any line ends, a byte order mark, and
// titles or empty rows around the table. Each cell knows its bytes, so that it can be replaced
// with all else intact.
#pragma once

#include "base/points.h"
#include "base/sizes.h"
#include "suite/place.h"

enum {
    SHEET_MAX_BYTES = 32 * MB,
    SHEET_MAX_CELLS = 2000000,
    SHEET_MAX_TITLE_ROWS = 50,
};

typedef struct {
    const char *text;    // without quotes and surrounding blanks; its encoding is the file's
    uint32_t start, end; // in `bytes`
} Cell;

typedef struct {
    size_t line;
    size_t first_cell, cell_count;
} SheetRow;

typedef struct {
    char *path;
    GBytes *bytes;
    char delimiter;
    size_t head;  // the first row of the table
    GArray *rows; // of SheetRow; those without any text are left out
    GArray *cells;
    GArray *edits;
    GStringChunk *texts;
} Sheet;

// Whether the table starts at `row`. The delimiter is the one under which some row does.
typedef bool SheetTest(const Sheet *sheet, size_t row);

// `tests` are tried in turn, up to a NULL. Where no row passes any, the error ends in `wanted`,
// which says what such a file holds.
Sheet *sheet_read(const char *path, SheetTest *const *tests, const char *wanted, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

#define NO_COLUMN SIZE_MAX
#define TITLES(...) ((const char *const[]){__VA_ARGS__, NULL})

// How many cells a row has, without the empty ones at its end.
size_t sheet_width(const Sheet *sheet, size_t row);

// "" where there is no such cell.
const char *sheet_text(const Sheet *sheet, size_t row, size_t column);

// The first column of `row` that holds one of `titles` (a list that ends with NULL) in any letter
// case, or NO_COLUMN.
size_t sheet_find(const Sheet *sheet, size_t row, const char *const *titles);

// The cell's line, and its column counted in cells.
Place sheet_place(const Sheet *sheet, size_t row, size_t column);

// Reads `text`, which stands at `place`, as a number with a decimal point or comma. One that could
// have a thousands mark is refused.
bool sheet_points(const Sheet *sheet, Place place, const char *text, Points *points,
                  GError **error);

// Refuses a cell that is not in UTF-8.
bool sheet_check_text(const Sheet *sheet, size_t row, size_t column, GError **error);

// Refuses a row that a bare delimiter in a number or a note has pushed out of its `width` cells.
bool sheet_check_shape(const Sheet *sheet, size_t row, size_t width, size_t number_column,
                       size_t note_column, GError **error);

// The cell as safe text, with plain newlines. NULL if it is empty.
char *sheet_note(const Sheet *sheet, size_t row, size_t column);

// Notes a new text for a cell. Only sheet_fill() shows it.
void sheet_edit(Sheet *sheet, size_t row, size_t column, const char *text);

// Likewise leaves out a row that has no such cell.
void sheet_drop_row(Sheet *sheet, size_t row);

// The file's bytes with those cells replaced.
GBytes *sheet_fill(Sheet *sheet);
