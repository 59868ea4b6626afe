#include "suite/arena.h"

enum {
    TEXT_BLOCK_BYTES = 16 * 1024
};

typedef struct {
    void *object;
    GDestroyNotify destroy;
} ArenaObject;

struct Arena {
    GArray *kept;
    GStringChunk *texts;
};

Arena *arena_new(void)
{
    Arena *arena = g_new(Arena, 1);
    arena->kept = g_array_new(FALSE, FALSE, sizeof(ArenaObject));
    arena->texts = g_string_chunk_new(TEXT_BLOCK_BYTES);
    return arena;
}

void arena_free(Arena *arena)
{
    for (guint i = arena->kept->len; i > 0; i--) {
        const ArenaObject *kept = &g_array_index(arena->kept, ArenaObject, i - 1);
        kept->destroy(kept->object);
    }
    g_array_unref(arena->kept);
    g_string_chunk_free(arena->texts);
    g_free(arena);
}

void *arena_keep(Arena *arena, void *object, GDestroyNotify destroy)
{
    ArenaObject kept = {object, destroy};
    if (object)
        g_array_append_val(arena->kept, kept);
    return object;
}

GBytes *arena_keep_bytes(Arena *arena, GBytes *object)
{
    return arena_keep(arena, object, (GDestroyNotify)g_bytes_unref);
}

void *arena_take(Arena *arena, void *object)
{
    return arena_keep(arena, object, g_free);
}

GStrv arena_take_strings(Arena *arena, GStrv object)
{
    return arena_keep(arena, object, (GDestroyNotify)g_strfreev);
}

GPtrArray *arena_array(Arena *arena)
{
    return arena_keep(arena, g_ptr_array_new_null_terminated(1, NULL, TRUE),
                      (GDestroyNotify)g_ptr_array_unref);
}

GHashTable *arena_table(Arena *arena)
{
    return arena_table_by(arena, g_str_hash, g_str_equal);
}

GHashTable *arena_table_by(Arena *arena, GHashFunc hash, GEqualFunc equal)
{
    return arena_keep(arena, g_hash_table_new(hash, equal), (GDestroyNotify)g_hash_table_unref);
}

FileSet *arena_fileset(Arena *arena)
{
    return arena_keep(arena, fileset_new(), (GDestroyNotify)fileset_free);
}

char *arena_text(Arena *arena, Slice text)
{
    return g_string_chunk_insert_len(arena->texts, text.data, (gssize)text.length);
}

char *arena_copy(Arena *arena, const char *string)
{
    return arena_text(arena, slice_of_string(string));
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    return arena_take(arena, FORMATTED(format));
}

GStrv arena_strings_with(Arena *arena, char *const *strings, const char *more)
{
    GPtrArray *all = arena_array(arena);
    for (; strings && *strings; strings++)
        g_ptr_array_add(all, *strings);
    g_ptr_array_add(all, (char *)more);
    return (GStrv)all->pdata;
}
