#include "base/disk.h"
#include "base/system/disk_space.h"

#include <criterion/criterion.h>
#include <sys/stat.h>
#include <unistd.h>

Test(disk, removes_a_locked_tree_deeper_than_any_path_but_follows_no_link)
{
    g_autofree char *top = g_dir_make_tmp(NULL, NULL);
    cr_assert_eq(chdir(top), 0);
    cr_assert(disk_write("kept/file", slice_of_string("kept"), 0644, NULL));
    cr_assert_eq(mkdir("tree", 0700), 0);
    cr_assert_eq(symlink("../kept", "tree/link"), 0);
    cr_assert_eq(chdir("tree"), 0);
    for (int depth = 0; depth < 600; depth++)
        cr_assert(mkdir("level-down", 0700) == 0 && chdir("level-down") == 0 &&
                  chmod("..", 0) == 0);
    cr_assert_eq(chdir(top), 0);

    cr_assert(disk_remove(AT_FDCWD, "tree"));
    cr_assert_neq(access("tree", F_OK), 0);
    cr_assert_eq(access("kept/file", F_OK), 0);
    cr_assert(disk_remove(AT_FDCWD, top));
}

Test(disk, resolves_links_in_a_path_whose_end_does_not_exist_yet)
{
    g_autofree char *top = g_dir_make_tmp(NULL, NULL);
    cr_assert(chdir(top) == 0 && mkdir("real", 0700) == 0 && symlink("real", "link") == 0);
    g_autofree char *expected = realpath("real", NULL);
    g_autofree char *resolved = disk_resolve("link/new/newer/");
    cr_assert(g_str_has_prefix(resolved, expected));
    cr_assert_str_eq(resolved + strlen(expected), "/new/newer");
    cr_assert(disk_remove(AT_FDCWD, top));
}

Test(disk, tells_a_folder_from_one_whose_name_starts_the_same)
{
    cr_assert(disk_is_within("/usr/lib/x", "/usr/lib"));
    cr_assert(disk_is_within("/usr/lib", "/usr/lib"));
    cr_assert(disk_is_within("/usr", "/"));
    cr_assert_not(disk_is_within("/usr/library", "/usr/lib"));
}
