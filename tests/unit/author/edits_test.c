#include "author/edits.h"
#include "suite/loading.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

SCRATCH_SUITE(author_edits);

static bool file_holds(const char *path, const char *text)
{
    g_autoptr(GBytes) content = disk_read(path, 1000, NULL);
    return holds(content, text);
}

static int count_entries(void)
{
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    int count = 0;
    while (g_dir_read_name(folder))
        count++;
    return count;
}

// Plans a new file in new folders, and a longer cases.yaml in place of one that holds "name: a".
static Edits *plan(void)
{
    Edits *edits = edits_begin("cases.yaml");
    g_autoptr(GBytes) before = bytes_from_string("name: a");
    g_autoptr(GBytes) after = bytes_from_string("cases: [{name: n, expect_file: x/y/new}]");
    g_autoptr(GBytes) fresh = bytes_from_string("new");
    edits_replace(edits, "cases.yaml", before, after);
    edits_create(edits, "x/y/new", fresh, 0666);
    return edits;
}

Test(author_edits, a_preview_sees_what_is_not_yet_written)
{
    put("cases.yaml", "name: a");
    g_autoptr(Edits) edits = plan();
    g_autoptr(Suite) preview = edits_preview(edits, SUITE_FOR_GRADING, NULL);
    cr_expect(holds(case_at(preview, 0)->checks.expect->text, "new"));
    cr_expect(file_holds("cases.yaml", "name: a") && count_entries() == 1);
}

Test(author_edits, a_link_stays_a_link_and_a_file_keeps_its_mode)
{
    put("real.yaml", "name: a");
    cr_assert(symlink("real.yaml", "cases.yaml") == 0 && chmod("real.yaml", 0660) == 0);
    g_autoptr(Edits) edits = plan();
    cr_assert(edits_commit(edits, NULL));
    struct stat status;
    cr_expect(g_file_test("cases.yaml", G_FILE_TEST_IS_SYMLINK));
    cr_expect(stat("real.yaml", &status) == 0 && (status.st_mode & 0777) == 0660);
    cr_expect(!file_holds("real.yaml", "name: a") && file_holds("x/y/new", "new"));
    cr_expect_eq(count_entries(), 3);
}

Test(author_edits, a_save_in_an_editor_meanwhile_is_not_overwritten)
{
    put("cases.yaml", "name: a");
    g_autoptr(Edits) edits = plan();
    put("cases.yaml", "name: b");
    cr_expect_not(edits_commit(edits, NULL));
    g_clear_pointer(&edits, edits_free);
    cr_expect(file_holds("cases.yaml", "name: b") && count_entries() == 1);
}

Test(author_edits, running_out_of_space_leaves_everything_as_it_was)
{
    put("cases.yaml", "name: a");
    g_autoptr(Edits) edits = plan();
    g_autoptr(GError) error = NULL;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, usual.rlim_max});
    bool committed = edits_commit(edits, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    cr_assert(!committed && error_fault(error) == FAULT_HOST);
    g_clear_pointer(&edits, edits_free);
    cr_expect(file_holds("cases.yaml", "name: a") && count_entries() == 1);
}

Test(author_edits, a_rename_that_fails_takes_the_earlier_ones_back)
{
    put("cases.yaml", "name: a");
    g_autoptr(Edits) edits = plan();
    g_autoptr(GBytes) content = bytes_from_string("");
    // The second of these makes a folder where the first is to go.
    edits_create(edits, "clash", content, 0666);
    edits_create(edits, "clash/inner", content, 0666);
    cr_expect_not(edits_commit(edits, NULL));
    g_clear_pointer(&edits, edits_free);
    cr_expect(file_holds("cases.yaml", "name: a") && count_entries() == 1);
}
