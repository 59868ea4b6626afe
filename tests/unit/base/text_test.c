#include "base/text.h"

#include <criterion/criterion.h>

Test(text, spells_out_what_could_steer_a_terminal_or_hide)
{
    static const char bytes[] = "é\t\n\0\r\033[2J\xff\xc2\x9b\xe2\x80\x8b\xef\xbf\xbe\xe2\x80";
    g_autofree char *text = text_from_bytes((Slice){bytes, sizeof bytes - 1}, 100);
    cr_assert_str_eq(text, "é\t\n\\0\\r\\x1b[2J\\xff\\u009b\\u200b\\ufffe\\xe2\\x80");
}

Test(text, is_cut_between_characters)
{
    g_autofree char *text = text_from_bytes(slice_of_string("ab€cd"), 4);
    cr_assert_str_eq(text, "ab…");
}

Test(text, keeps_a_label_on_one_line)
{
    g_autofree char *text = text_label("a\nb\tc");
    cr_assert_str_eq(text, "a\\nb\\tc");
}

Test(text, counts_a_flood_of_one_byte_but_not_a_row_of_a_drawing)
{
    g_autofree char *flood = g_strnfill(300, '\xff'), *row = g_strnfill(80, '*');
    g_autofree char *endless = g_strnfill(20000, 'a');
    g_autofree char *line = g_strconcat("é", flood, row, "!", endless, NULL);
    g_autofree char *wanted = g_strconcat("é\\xff⟨×300⟩", row, "!a⟨×10000+⟩", NULL);
    g_autofree char *text = text_with_counts(slice_of_string(line), 100);
    cr_assert_str_eq(text, wanted);
}
