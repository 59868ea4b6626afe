#pragma once

#include <glib.h>

// g_free() for each of its arguments, which are all read first.
#define FREE_ALL(...)                                                                              \
    free_each((const void *[]){__VA_ARGS__}, G_N_ELEMENTS(((const void *[]){__VA_ARGS__})))

// In a function whose last parameters are `format, ...`: the new string that they spell.
#define FORMATTED(format)                                                                          \
    ({                                                                                             \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        char *formatted = g_strdup_vprintf(format, arguments);                                     \
        va_end(arguments);                                                                         \
        formatted;                                                                                 \
    })

static inline void free_each(const void **blocks, size_t count)
{
    while (count > 0)
        g_free((void *)blocks[--count]);
}
