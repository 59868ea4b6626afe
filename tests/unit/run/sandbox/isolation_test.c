#include "run/sandbox/isolation.h"

#include "base/disk.h"
#include "base/system/disk_space.h"

#include <criterion/criterion.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_exposed(Layers layers, const char *path)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(paths, (void *)path);
    return isolation_find_exposed(layers, paths) != NULL;
}

Test(isolation, hides_all_but_the_system_folders)
{
    cr_assert(is_exposed(LAYER_NAMESPACES, "/usr/share/course-to-be/cases.yaml"));
    cr_assert(is_exposed(LAYER_LANDLOCK, "/usr/share/course-to-be/cases.yaml"));
    cr_assert_not(is_exposed(LAYER_LANDLOCK, "/usr/src/app/cases.yaml"));
    cr_assert(is_exposed(LAYER_SECCOMP, "/usr/src/app/cases.yaml"));
}

Test(isolation, by_another_user_rests_on_the_modes_of_the_real_path)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    cr_assert_eq(chdir(folder), 0);
    cr_assert(disk_write("cases.yaml", slice_of_string(""), 0644, NULL));
    cr_assert(chmod("cases.yaml", 0644) == 0 && symlink("/usr/share", "link") == 0);
    cr_assert_not(is_exposed(LAYER_OTHER_USER, "cases.yaml"));
    cr_assert(is_exposed(LAYER_OTHER_USER, "link"));
    cr_assert_eq(chmod(folder, 0701), 0);
    cr_assert(is_exposed(LAYER_OTHER_USER, "cases.yaml"));
    cr_assert(disk_remove(AT_FDCWD, folder));
}
