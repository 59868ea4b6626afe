// Each importer. The input is a folder: a byte 1 ends each file, whose first line is its name.
#include "author/import/importer.h"
#include "base/disk.h"
#include "base/search.h"
#include "base/system/disk_space.h"

#include <fcntl.h>

#define MAX_NAME_BYTES 60

// No command is run, so a test that would have its answers written is passed over.
static void write_files(const char *folder, Slice text)
{
    for (Slice line; slice_next_line(&text, &line);) {
        const char *end = memchr(text.data, 1, text.length);
        Slice content = {text.data, end ? (size_t)(end - text.data) : text.length};
        g_autofree char *name = g_strndup(line.data, MIN(line.length, MAX_NAME_BYTES));
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (search_has("^(\\w+/)*\\w[\\w.]*\\z", name) &&
            !(g_str_has_suffix(name, ".pre") && slice_contains(content, "tests/")))
            disk_write(path, content, 0644, NULL);
        text = slice_from(text, content.length + (end != NULL));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    write_files(folder, (Slice){size ? (const char *)data : "", size});
    g_autoptr(Arena) arena = arena_new();
    Suite suite = {.build.flags = (char *[]){NULL}, .defaults = &(Case){0}};
    Import import = {arena, &suite, .model = &(NewCase){.points = POINTS_ONE}};
    import_read(&import, IMPORT_OTHER_TOOL, folder);
    g_assert(import.error || import.cases->len > 0);
    for (guint i = 0; !import.error && i < import.cases->len; i++)
        g_assert(g_array_index(import.cases, NewCase, i).points >= 0);
    g_clear_error(&import.error);
    disk_remove(AT_FDCWD, folder);
    return 0;
}
