// A sheet of marks. Whatever is accepted must be in range, and read the same once it is written.
#include "course/marks/mark_sheet.h"
#include "memory_file.h"

static GPtrArray *read_sheet(Slice content, const MarkNames *names)
{
    g_autofree char *path = memory_file(content);
    return mark_sheet_read(path, names, NULL);
}

static void check_row(const MarkRow *row, const MarkNames *names)
{
    g_assert(row->is_known && row->value >= 0 && row->value <= MARK_MAX_DAYS * POINTS_ONE);
    // Spelling out what is not safe can take a comment past its limit.
    if (row->comment && strlen(row->comment) >= MARK_COMMENT_MAX_BYTES)
        return;
    g_autoptr(GString) sheet = g_string_new(MARK_SHEET_HEADER);
    mark_sheet_append(sheet, row, points_format(row->value).text, NULL);
    g_autoptr(GPtrArray) again = read_sheet((Slice){sheet->str, sheet->len}, names);
    g_assert(again && again->len == 1 && mark_rows_agree(row, again->pdata[0]));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Student people[] = {{.id = "007", .name = "Sample A"}, {.id = "=b", .name = "=b"}};
    MarkItem kinds[] = {{"style", MARK_MANUAL, .most = 20 * POINTS_ONE},
                        {LATE_ITEM, MARK_LATE, .most = MARK_MAX_DAYS * POINTS_ONE}};
    g_autoptr(GPtrArray) students = g_ptr_array_new();
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(people); i++) {
        g_ptr_array_add(students, &people[i]);
        g_ptr_array_add(items, &kinds[i]);
    }
    g_autoptr(Lookup) lookup = lookup_new(students, LOOKUP_IDS_AND_NAMES);
    MarkNames names = {students, lookup, items};
    g_autoptr(GPtrArray) rows = read_sheet((Slice){size ? (const char *)data : "", size}, &names);
    for (guint i = 0; rows && i < rows->len; i++)
        if (!((const MarkRow *)rows->pdata[i])->objection)
            check_row(rows->pdata[i], &names);
    return 0;
}
