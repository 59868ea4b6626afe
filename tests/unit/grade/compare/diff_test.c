#include "grade/compare/laws.h"

#include <criterion/criterion.h>

static size_t count_edits(const CompareRules *rules, Slice expected, Slice actual)
{
    g_autoptr(Diff) diff = diff_new(rules, expected, actual);
    size_t edits = 0;
    for (guint i = 0; i < diff->hunks->len; i++) {
        Hunk hunk = g_array_index(diff->hunks, Hunk, i);
        edits += hunk.expected.count + hunk.actual.count;
    }
    return edits;
}

// One letter on each line.
static Slice random_lines(GRand *random, int count, int letters)
{
    GString *text = kept(g_string_new(NULL));
    while (count-- > 0)
        g_string_append_printf(text, "%c\n", 'a' + g_rand_int_range(random, 0, letters));
    return (Slice){text->str, text->len};
}

// The textbook table.
static size_t longest_common_subsequence(Slice a, Slice b)
{
    size_t lengths[41][41] = {0};
    for (size_t i = 1; i <= a.length / 2; i++) {
        for (size_t j = 1; j <= b.length / 2; j++)
            lengths[i][j] = a.data[2 * i - 2] == b.data[2 * j - 2]
                                ? lengths[i - 1][j - 1] + 1
                                : MAX(lengths[i - 1][j], lengths[i][j - 1]);
    }
    return lengths[a.length / 2][b.length / 2];
}

Test(compare_diff, is_as_short_as_can_be)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 500; round++) {
        Slice a = random_lines(random, g_rand_int_range(random, 0, 41), 3);
        Slice b = random_lines(random, g_rand_int_range(random, 0, 41), 4);
        size_t fewest = (a.length + b.length) / 2 - 2 * longest_common_subsequence(a, b);
        cr_assert_eq(count_edits(DEFAULTS, a, b), fewest);
        cr_assert_eq(count_edits(RULES(WITHIN(1)), a, b), fewest);
    }
}

Test(compare_diff, stays_right_past_its_budget)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    cr_assert(diff_applied_gives_the_other_side(random_lines(random, 60000, 20),
                                                random_lines(random, 50000, 20)));
}

Test(compare_diff, sees_through_floods_of_extra_lines)
{
    Slice actual = repeated(repeated("", "debug\n", 5000, "a\nb\n").data, "debug\n", 5000, "");
    cr_assert_eq(count_edits(DEFAULTS, BYTES("a\nb\n"), actual), 10000);
}

Test(compare_diff, finds_each_of_thousands_of_missing_lines)
{
    cr_assert_eq(count_edits(DEFAULTS, repeated("", "a\n\nb\n\nc\n", 3000, ""),
                             repeated("", "a\nb\n\nc\n", 3000, "")),
                 3000);
}

Test(compare_diff, aligns_lines_that_match_without_being_equal)
{
    cr_assert_eq(count_edits(RULES(.patterns = true, WITHIN(0.1)),
                             BYTES("a\n{{\\d+}} ms\n2.0\nb\n"), BYTES("17 ms\n2.05\n")),
                 2);
}

Test(compare_diff, finds_a_missing_block_late_in_a_long_text_of_near_numbers)
{
    g_autoptr(GString) expected = g_string_new("first\n");
    g_autoptr(GString) actual = g_string_new(NULL);
    for (int i = 0; i < 20000; i++) {
        g_string_append_printf(expected, "%d.0\n", i);
        if (i < 18000 || i >= 18010)
            g_string_append_printf(actual, "%d.01\n", i);
    }
    g_string_append(actual, "last\n");
    cr_assert_eq(count_edits(RULES(WITHIN(0.1)), slice_of_string(expected->str),
                             slice_of_string(actual->str)),
                 12);
}
