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

GPtrArray *arena_array(Arena *arena)
{
    return arena_keep(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

char *arena_text(Arena *arena, Slice text)
{
    return g_string_chunk_insert_len(arena->texts, text.data, (gssize)text.length);
}

GHashTable *arena_table(Arena *arena)
{
    return arena_keep(arena, g_hash_table_new(g_str_hash, g_str_equal),
                      (GDestroyNotify)g_hash_table_unref);
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    return arena_keep(arena, FORMATTED(format), g_free);
}
