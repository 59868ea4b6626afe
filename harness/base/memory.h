#pragma once

#include <glib.h>

// g_free() for each of its arguments, which are all read first.
#define FREE_ALL(...)                                                                              \
    free_each((const void *[]){__VA_ARGS__}, G_N_ELEMENTS(((const void *[]){__VA_ARGS__})))

static inline void free_each(const void **blocks, size_t count)
{
    while (count > 0)
        g_free((void *)blocks[--count]);
}
