#include "run/store/store.h"

#include "base/disk.h"
#include "base/system/disk_space.h"

#include <criterion/criterion.h>

Test(store, gives_back_a_whole_entry_and_never_a_damaged_one)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    cr_assert_null(store_get(folder, "abcdef", "s"));
    cr_assert(store_put(folder, "abcdef", g_variant_new_string("output"), NULL));
    g_autoptr(GVariant) value = store_get(folder, "abcdef", "s");
    cr_assert_str_eq(g_variant_get_string(value, NULL), "output");

    // What a power cut can leave: any start of the entry, or zeros in its place.
    g_autofree char *path = g_build_filename(folder, "ab", "cdef", NULL);
    g_autoptr(GBytes) entry = disk_read(path, 100, NULL);
    Slice whole = slice_of_bytes(entry);
    static const char zeros[100];
    for (size_t length = 0; length < whole.length; length++) {
        cr_assert(disk_write(path, (Slice){whole.data, length}, 0600, NULL));
        cr_assert_null(store_get(folder, "abcdef", "s"), "cut at %zu", length);
        cr_assert(disk_write(path, (Slice){zeros, length + 1}, 0600, NULL));
        cr_assert_null(store_get(folder, "abcdef", "s"), "%zu zeros", length + 1);
    }
    cr_assert(disk_remove(AT_FDCWD, folder));
}
