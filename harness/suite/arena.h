// One owner for everything that lives as long as a suite, so that cases can share their parts.
#pragma once

#include "base/slice.h"

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

// These take `object` over and return it. NULL is passed through.
void *arena_keep(Arena *arena, void *object, GDestroyNotify destroy);
GBytes *arena_keep_bytes(Arena *arena, GBytes *object);

// A zeroed `Type`.
#define ARENA_NEW(arena, Type) ((Type *)arena_keep(arena, g_new0(Type, 1), g_free))

// An empty array that does not own its elements.
GPtrArray *arena_array(Arena *arena);

// An empty table that owns neither its keys, which are strings, nor its values.
GHashTable *arena_table(Arena *arena);

char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A copy of `text` with a terminator.
char *arena_text(Arena *arena, Slice text);
