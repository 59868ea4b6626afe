#include "course/results/folder.h"
#include "handing_in.h"

TestSuite(results_folder, .init = scratch_enter, .fini = scratch_leave);

Test(results_folder, gives_long_and_odd_ids_files_of_their_own)
{
    g_autofree char *stem = g_strnfill(300, 'x');
    g_autofree char *long_a = g_strconcat(stem, "a", NULL);
    g_autofree char *long_b = g_strconcat(stem, "b", NULL);
    const char *ids[] = {long_a, long_b, "a/b", "a%2Fb", "..", ".hidden", "Sample Ünïcode"};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autofree char *name = results_feedback_name(ids[i]);
        put(name, ids[i]);
    }
    shell("test $(ls feedback | wc -l) = 7; test -f 'feedback/Sample Ünïcode.txt'");
}
