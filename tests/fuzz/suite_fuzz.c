// Any file loads as a sound suite, or is refused in safe text on one line that names a place.
#include "base/disk.h"
#include "base/system/disk_space.h"
#include "base/text.h"
#include "suite/suite.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

static char *folder;

static void remove_folder(void)
{
    disk_remove(AT_FDCWD, folder);
}

static char *put(const char *name, Slice content)
{
    char *path = g_build_filename(folder, name, NULL);
    unlink(path);
    g_assert_true(disk_write(path, content, 0600, NULL));
    return path;
}

static void check_suite(const Suite *suite)
{
    for (guint i = 0; i < suite->cases->len; i++) {
        const Case *test = suite->cases->pdata[i];
        g_assert_true(!suite_name_mistake(test->name) &&
                      cases_find(suite->cases, test->name) == test);
        g_assert_true(test->run.input && test->run.argv && test->checks.compare &&
                      test->worth.points >= 0);
        g_assert_true(case_grades_something(test) &&
                      (!test->checks.expect || test->checks.expect->text));
        g_assert_true(test->node->start <= suite->document->text.length || test->worth.hidden);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!folder) {
        folder = g_dir_make_tmp("pegmark-fuzz-XXXXXX", NULL);
        atexit(remove_folder);
        g_free(put("t", slice_of_string("a {{\\d+}}\n")));
        g_free(put("h", slice_of_string("cases: [{name: h, expect_file: t}]\n")));
    }
    g_autofree char *path = put("cases.yaml", (Slice){(const char *)data, size});
    g_autoptr(GError) error = NULL;
    g_autoptr(Suite) suite = suite_load(path, SUITE_FOR_GRADING, &error);
    if (suite) {
        check_suite(suite);
    } else if (error_fault(error) == FAULT_CALLER) {
        g_autofree char *safe = text_label(error->message);
        g_assert_cmpstr(safe, ==, error->message);
        g_assert_true(g_regex_match_simple(":[1-9]\\d*:[1-9]\\d*: ", safe, 0, 0));
    }
    return 0;
}
