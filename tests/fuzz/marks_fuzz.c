// A sheet of marks, or a history of them. Whatever is accepted must read the same once it is
// written.
#include "course/marks/history.h"
#include "course/marks/mark_sheet.h"
#include "memory_file.h"

static MarkSheet *read_sheet(Arena *arena, Slice content)
{
    g_autofree char *path = memory_file(content);
    return mark_sheet_read(arena, path, NULL);
}

static void check_row(Arena *arena, const MarkRow *row)
{
    // Spelling out what is not safe can take a comment past its limit.
    if (row->not_a_number || (row->comment && strlen(row->comment) >= MARK_COMMENT_MAX_BYTES))
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    mark_sheet_start(text, false);
    mark_sheet_append(
        text,
        &(WrittenRow){"007", "style", row->value, row->comment, .seen = seen_new("007", NULL)},
        false);
    const MarkSheet *sheet = read_sheet(arena, (Slice){text->str, text->len});
    g_assert(sheet && sheet->rows->len == 1);
    const MarkRow *again = sheet->rows->pdata[0];
    g_assert(g_str_equal(again->value, row->value) && g_strcmp0(again->comment, row->comment) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Slice content = {size ? (const char *)data : "", size};
    g_autoptr(Arena) arena = arena_new();
    const MarkSheet *sheet = read_sheet(arena, content);
    for (guint i = 0; sheet && i < sheet->rows->len; i++)
        check_row(arena, sheet->rows->pdata[i]);
    g_autofree char *path = memory_file(content);
    const History *history = history_read(arena, path, NULL);
    g_assert(!history || size == 0 || history->name);
    return 0;
}
