#include "report/pen.h"

#include <criterion/criterion.h>

Test(report_pen, wraps_words_behind_the_margin_with_no_space_past_the_edge)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Pen pen = pen_new(out, &(ReportOptions){.colour = true, .columns = 10});
    pen_line(&pen, 2, INK_BAD, "one four five unbreakable");
    cr_assert_str_eq(out->str, "  \033[31mone four\033[0m\n"
                               "  \033[31mfive\033[0m\n"
                               "  \033[31munbreaka\033[0m\n"
                               "  \033[31mble\033[0m\n");
}

Test(report_pen, wraps_a_quotation_anywhere_and_drops_none_of_it)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Pen pen = pen_new(out, &(ReportOptions){.columns = 6});
    pen_quote(&pen);
    pen_print(&pen, INK_PLAIN, "abcd ef日本\ng");
    pen_end_line(&pen);
    cr_assert_str_eq(out->str, "│ abcd\n│  ef\n│ 日本\n│ g\n");
}

Test(report_pen, leaves_room_after_a_margin_that_is_past_the_edge)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Pen pen = pen_new(out, &(ReportOptions){.columns = 10});
    pen_line(&pen, 12, INK_PLAIN, "word");
    cr_assert_str_eq(out->str, "\n     word\n");
}
