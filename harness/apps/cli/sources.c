#include "apps/cli/sources.h"

#include "base/text.h"
#include "source/language.h"

#include <stdlib.h>
#include <sys/stat.h>

static bool is_source(const char *name)
{
    return *name != '.' && (language_of_file(name) || language_is_header(name));
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool belongs_to_suite(const char *name, const Suite *suite)
{
    FOR_EACH (char *, path, suite->paths)
        if (is_same_file(name, path))
            return true;
    return false;
}

// Not every folder below: a beginner's current folder may well be their home.
static GPtrArray *list_sources_here(const Suite *suite)
{
    GPtrArray *paths = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    bool has_reference = false;
    g_autoptr(GDir) here = g_dir_open(".", 0, NULL);
    for (const char *name; here && (name = g_dir_read_name(here));) {
        bool is_code = g_file_test(name, G_FILE_TEST_IS_DIR)
                           ? g_str_equal(name, "src") || g_str_equal(name, "include")
                           : is_source(name);
        if (!is_code || g_file_test(name, G_FILE_TEST_IS_SYMLINK))
            continue;
        if (!belongs_to_suite(name, suite))
            g_ptr_array_add(paths, g_strdup(name));
        has_reference |= suite->reference && is_same_file(name, suite->reference);
    }
    if (paths->len == 0 && has_reference)
        g_ptr_array_add(paths, g_strdup(suite->reference));
    text_sort(paths);
    return paths;
}

static bool any_holds(char *const *folders, const char *path)
{
    g_autofree char *file = realpath(path, NULL);
    for (; file && *folders; folders++) {
        g_autofree char *folder = realpath(*folders, NULL);
        g_autofree char *prefix = g_build_filename(folder ?: "?", "/", NULL);
        if (g_str_has_prefix(file, prefix))
            return true;
    }
    return false;
}

Submission *sources_load(char *const *arguments, const Suite *suite, GError **error)
{
    // The suite's files are left out only around the suite. Elsewhere they are what was asked for.
    if (*arguments)
        return submission_load(arguments, any_holds(arguments, suite->path) ? suite->paths : NULL,
                               error);
    // Only the suite's own command knows which files it needs.
    if (suite_has_shell_line(suite))
        return submission_load((char *[]){(char *)".", NULL}, suite->paths, error);

    g_autoptr(GPtrArray) paths = list_sources_here(suite);
    if (paths->len > 0)
        return submission_load((char *const *)paths->pdata, suite->paths, error);
    fail(error, FAULT_CALLER,
         "there is no source file in this folder; name your program or its folder, as in `pegmark "
         "check project`");
    return NULL;
}
