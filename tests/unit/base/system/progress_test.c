#include "base/system/progress.h"

#include <criterion/criterion.h>
#include <glib.h>

Test(progress, tells_the_time_left_from_the_pace_so_far)
{
    g_autofree char *line = progress_line("Grading", 50, 200, 29900 * 1000, 48);
    cr_expect_str_eq(line, "Grading [###.........] 50/200, 1:30 left");
}

Test(progress, never_wraps_on_a_narrow_terminal)
{
    for (size_t columns = 1; columns < 100; columns++) {
        g_autofree char *line = progress_line("Finishing", 1999, 2000, G_USEC_PER_SEC, columns);
        cr_expect_lt(strlen(line), columns);
    }
}
