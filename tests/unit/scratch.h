// For tests that work with files: each runs in an empty folder of its own.
#pragma once

#include "base/disk.h"
#include "base/system/disk_space.h"

#include <criterion/criterion.h>
#include <locale.h>
#include <unistd.h>

static inline void scratch_enter(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    g_autofree char *folder = g_dir_make_tmp("pegmark-test-XXXXXX", NULL);
    cr_assert(folder && chdir(folder) == 0);
    g_setenv("SCRATCH_FOLDER", folder, TRUE);
}

static inline void scratch_leave(void)
{
    disk_remove(AT_FDCWD, g_getenv("SCRATCH_FOLDER"));
}

#define SCRATCH_SUITE(name) TestSuite(name, .init = scratch_enter, .fini = scratch_leave)

static inline void put(const char *path, const char *text)
{
    cr_assert(disk_write(path, slice_of_string(text), 0644, NULL));
}
