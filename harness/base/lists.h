// What GLib's arrays and tables lack.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Runs the next statement with `name`, of the pointer type `Type`, set to each item of a GPtrArray
// in turn. NULL counts as empty. `break` and `continue` work as in any loop.
#define FOR_EACH(Type, name, array)                                                                \
    for (ListCursor name##_cursor = {.list = (array)}; !name##_cursor.is_over;                     \
         name##_cursor.is_over = true)                                                             \
        for (Type name; list_advance(&name##_cursor) && ((name) = name##_cursor.item, true);)

typedef struct {
    const GPtrArray *list;
    guint next;
    void *item;
    bool is_over;
} ListCursor;

bool list_advance(ListCursor *cursor);

// An array that owns its strings.
GPtrArray *strings_new(void);
void strings_add(GPtrArray *strings, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A table that owns its keys, which are strings.
GHashTable *string_table_new(void);

// Takes `key`, and returns how often it has been counted in such a table, this time included.
size_t string_table_count(GHashTable *table, char *key);
