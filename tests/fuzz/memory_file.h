// For the readers that take a path.
#pragma once

#include "base/slice.h"

#include <sys/mman.h>
#include <unistd.h>

// The path of a file that holds `content` until the next call.
static inline char *memory_file(Slice content)
{
    static int file = -1;
    if (file >= 0)
        close(file);
    file = memfd_create("fuzz", 0);
    g_assert(write(file, content.data, content.length) == (ssize_t)content.length);
    return g_strdup_printf("/proc/self/fd/%d", file);
}
