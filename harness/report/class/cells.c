#include "report/class/cells.h"

#include "base/slice.h"

#include <csv.h>
#include <stdbool.h>
#include <string.h>

static bool needs_guard(const char *text)
{
    char first = text[strspn(text, "' \t\n")];
    return first && strchr("=+-@", first);
}

void cell_append(GString *out, const char *text)
{
    g_autofree char *cell = g_strconcat(needs_guard(text) ? "'" : "", text, NULL);
    if (!strpbrk(cell, ",;\"\t\n")) {
        g_string_append(out, cell);
        return;
    }
    size_t start = out->len;
    size_t size = csv_write(NULL, 0, cell, strlen(cell));
    g_string_set_size(out, start + size);
    csv_write(out->str + start, size, cell, strlen(cell));
}

void cell_add(GString *out, const char *text)
{
    g_string_append_c(out, ',');
    cell_append(out, text ?: "");
}

const char *cell_unguarded(const char *text)
{
    return text + (*text == '\'' && needs_guard(text));
}

// Excel garbles accents without the mark, and some scripts trip over it.
void cells_mark_encoding(GString *out, size_t start)
{
    if (!g_str_is_ascii(out->str + start))
        g_string_insert(out, (gssize)start, UTF8_MARK);
}
