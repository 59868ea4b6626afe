#include "base/fileset.h"

#include <criterion/criterion.h>

Test(fileset, replaces_what_could_not_lie_beside_a_new_file)
{
    g_autoptr(GBytes) content = bytes_from_string("");
    g_autoptr(FileSet) files = fileset_new();
    const char *names[] = {"a/b/c", "a/d", "a.txt", "a0", "t", "a", "t/u/v"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        fileset_put(files, names[i], content);
    const char *left[] = {"a", "a.txt", "a0", "t/u/v"};
    cr_assert_eq(fileset_count(files), G_N_ELEMENTS(left));
    for (size_t i = 0; i < G_N_ELEMENTS(left); i++)
        cr_expect_str_eq(fileset_at(files, i)->name, left[i]);
}

Test(fileset, forgets_its_digest_when_it_changes)
{
    g_autoptr(GBytes) content = bytes_from_string("");
    g_autoptr(FileSet) files = fileset_new();
    cr_expect_str_eq(fileset_sha256(files), fileset_sha256(NULL));
    fileset_put(files, "a", content);
    cr_expect_str_neq(fileset_sha256(files), fileset_sha256(NULL));
}
