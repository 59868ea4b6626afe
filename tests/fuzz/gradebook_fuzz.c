// What an LMS says about grades and lateness: its gradebook, or Gradescope's metadata. Filling a
// cell must leave the other rows' grades as they were.
#include "course/gradebook/gradebook.h"
#include "course/lateness.h"
#include "memory_file.h"

static Sheet *read_gradebook(Slice content)
{
    g_autofree char *path = memory_file(content);
    return gradebook_read_sheet(path, NULL);
}

static void try_filling(Sheet *sheet, const GradebookLayout *layout)
{
    size_t last = sheet->rows->len - 1, column = layout->grade_column;
    if (last < layout->first_row || sheet_width(sheet, last) <= column)
        return;
    sheet_edit(sheet, last, column, "7");
    g_autoptr(GBytes) bytes = sheet_fill(sheet);
    g_autoptr(Sheet) filled = read_gradebook(slice_of_bytes(bytes));
    if (!filled || filled->delimiter != sheet->delimiter)
        return;
    g_assert(filled->rows->len == sheet->rows->len);
    for (size_t row = 0; row <= last; row++)
        g_assert(g_str_equal(sheet_text(filled, row, column),
                             row == last ? "7" : sheet_text(sheet, row, column)));
}

static void try_metadata(Slice content)
{
    g_autofree char *path = memory_file(content);
    g_autoptr(Result) result = result_new();
    LatePolicy policy = {.per_day = {POINTS_ONE}, .most = {100 * POINTS_ONE, true}};
    if (lateness_from_metadata(path, &(Suite){.late = &policy}, result, NULL))
        g_assert(result->lateness.days >= 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Slice content = {size ? (const char *)data : "", size};
    try_metadata(content);
    g_autoptr(Sheet) sheet = read_gradebook(content);
    GradebookLayout layout;
    if (!sheet || !gradebook_find_layout(sheet, NULL, "Lab", &layout, NULL))
        return 0;
    for (size_t row = layout.first_row; layout.lms->lateness.of_row && row < sheet->rows->len;
         row++)
        g_assert(layout.lms->lateness.of_row(sheet, &layout, row, NULL).days >= 0);
    try_filling(sheet, &layout);
    return 0;
}
