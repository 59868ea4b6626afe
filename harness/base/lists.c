#include "base/lists.h"

#include "base/memory.h"

bool list_advance(ListCursor *cursor)
{
    if (!cursor->list || cursor->next >= cursor->list->len)
        return false;
    cursor->item = cursor->list->pdata[cursor->next++];
    return true;
}

GPtrArray *strings_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

void strings_add(GPtrArray *strings, const char *format, ...)
{
    g_ptr_array_add(strings, FORMATTED(format));
}

GHashTable *string_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

size_t string_table_count(GHashTable *table, char *key)
{
    size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(table, key)) + 1;
    g_hash_table_insert(table, key, GSIZE_TO_POINTER(count));
    return count;
}
