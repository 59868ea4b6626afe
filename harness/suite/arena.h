// One owner for everything that lives as long as a suite, so that cases can share their parts.
#pragma once

#include "base/fileset.h"

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

// These take `object` over and return it. NULL is passed through.
void *arena_keep(Arena *arena, void *object, GDestroyNotify destroy);
void *arena_take(Arena *arena, void *object); // what g_free() frees
GStrv arena_take_strings(Arena *arena, GStrv object);
GBytes *arena_keep_bytes(Arena *arena, GBytes *object);

// A zeroed `Type`.
#define ARENA_NEW(arena, Type) ((Type *)arena_take(arena, g_new0(Type, 1)))

// Empty containers that own none of their elements. An array's `pdata` ends with NULL.
GPtrArray *arena_array(Arena *arena);
GHashTable *arena_table(Arena *arena); // by strings
GHashTable *arena_table_by(Arena *arena, GHashFunc hash, GEqualFunc equal);

FileSet *arena_fileset(Arena *arena);

// Copies, with a terminator. A `string` that is NULL counts as empty.
char *arena_text(Arena *arena, Slice text);
char *arena_copy(Arena *arena, const char *string);
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A new list of `strings`, which may be NULL, and then `more`. It borrows them all.
GStrv arena_strings_with(Arena *arena, char *const *strings, const char *more);
