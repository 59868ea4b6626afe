#include "grade/explain/repetition.h"

#include <criterion/criterion.h>

// `format` takes the number of the round.
static char *repetition_in(const char *format)
{
    g_autoptr(GString) output = g_string_new("Welcome\n");
    for (int round = 0; round < 2000; round++)
        g_string_append_printf(output, format, round);
    return repetition_find((Slice){output->str, output->len});
}

Test(repetition, is_found_across_lines_within_one_and_past_a_counter)
{
    g_autofree char *lines = repetition_in("\n%d\nPlease try again\n");
    cr_assert_str_eq(lines, "Please try again");
    g_autofree char *prompt = repetition_in("Move: ");
    cr_assert_str_eq(prompt, "Move:");
}

Test(repetition, is_not_found_in_output_that_keeps_changing)
{
    cr_assert_null(repetition_in("%x\n"));
    cr_assert_null(repetition_find(slice_of_string("")));
}
