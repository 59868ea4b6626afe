#include "class/results_folder.h"
#include "roster/handing_in.h"

TestSuite(results_folder, .init = scratch_enter, .fini = scratch_leave);

Test(results_folder, changes_nothing_before_a_commit)
{
    put("out/results.json", "old");
    ResultsFolder *folder = results_folder_open("out", RESULTS_TO_PUBLISH, NULL);
    cr_assert(
        results_folder_put(folder, "results.json", slice_of_string("new"), FILE_PRECIOUS, NULL));
    results_folder_close(folder);
    shell("test \"$(cat out/results.json)\" = old; test ! -e out/.staging");
}

Test(results_folder, gives_long_and_odd_ids_files_of_their_own)
{
    g_autofree char *stem = g_strnfill(300, 'x');
    g_autofree char *long_a = g_strconcat(stem, "a", NULL);
    g_autofree char *long_b = g_strconcat(stem, "b", NULL);
    const char *ids[] = {long_a, long_b, "a/b", "a%2Fb", "..", ".hidden", "Sample Ünïcode"};
    g_autoptr(ResultsFolder) folder = results_folder_open("out", RESULTS_TO_PUBLISH, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autofree char *name = results_feedback_name(ids[i]);
        cr_assert(results_folder_put(folder, name, slice_of_string(ids[i]), FILE_DERIVED, NULL));
    }
    cr_assert(results_folder_commit(folder, NULL));
    shell("test $(ls out/feedback | wc -l) = 7; test -f 'out/feedback/Sample Ünïcode.txt'");
}
