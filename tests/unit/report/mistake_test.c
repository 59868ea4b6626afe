#include "report/mistake.h"
#include "report/results.h"

static bool same_mistake(const CaseResult *a, const CaseResult *b)
{
    g_autofree char *a_key = mistake_key(a);
    g_autofree char *b_key = mistake_key(b);
    return a_key && g_strcmp0(a_key, b_key) == 0;
}

static CaseResult *add_extra_blank_line(Result *result, const char *after)
{
    CaseResult *graded = add_wrong_line(result, "a", 2, NULL, "");
    GPtrArray *rows = graded->failure->difference->rows;
    add_row(graded->failure->difference, ROW_SAME, 1, after, after);
    g_ptr_array_add(rows, g_ptr_array_steal_index(rows, 0));
    cause_clear(&graded->failure->cause);
    graded->failure->cause = difference_cause(graded->failure->difference);
    return graded;
}

Test(report_mistake, numbers_count_only_where_they_touch_the_difference)
{
    g_autoptr(Result) result = new_result();
    cr_assert(same_mistake(add_wrong_line(result, "a", 10, "1. Exiting[]", "1. Exiting[.]"),
                           add_wrong_line(result, "b", 44, "12. Exiting[]", "12. Exiting[.]")));
    cr_assert(same_mistake(add_wrong_line(result, "i", 1, "[S]um: 5", "[s]um: 5"),
                           add_wrong_line(result, "j", 1, "[S]um: -2.5", "[s]um: -2.5")));
    cr_assert_not(same_mistake(add_wrong_line(result, "c", 1, "Sum: 1[3]", "Sum: 1[4]"),
                               add_wrong_line(result, "d", 1, "Sum: 2[3]", "Sum: 2[4]")));
    cr_assert_not(same_mistake(add_wrong_line(result, "e", 1, "Sum: 1", NULL),
                               add_wrong_line(result, "f", 1, "Sum: 2", NULL)));
    cr_assert_not(same_mistake(add_wrong_line(result, "g", 1, "Bye", NULL),
                               add_wrong_line(result, "h", 1, NULL, "Bye")));
}

Test(report_mistake, blank_lines_are_told_apart_by_the_line_before)
{
    g_autoptr(Result) result = new_result();
    const CaseResult *first = add_extra_blank_line(result, "1. Move:");
    cr_assert(same_mistake(first, add_extra_blank_line(result, "2. Move:")));
    cr_assert_not(same_mistake(first, add_extra_blank_line(result, "Bye")));
    g_autofree char *description = mistake_describe(first, 1, 0, '`');
    cr_assert_str_eq(description, "1 student adds a blank line after `1. Move:`");
}

Test(report_mistake, failures_without_a_diagnosis_are_not_alike)
{
    g_autoptr(Result) result = new_result();
    cr_assert_not(same_mistake(add_case(result, "a", VERDICT_CRASH, 1),
                               add_case(result, "b", VERDICT_CRASH, 1)));
}

Test(report_mistake, a_long_line_is_quoted_by_whole_words_around_its_difference)
{
    g_autoptr(Result) result = new_result();
    const CaseResult *graded = add_wrong_line(result, "a", 17, "one two thrée four five six end[]",
                                              "one two thrée four five six end[.]");
    g_autofree char *description = mistake_describe(graded, 41, 17, '`');
    cr_assert_str_eq(description, "41 students print `…thrée four five six end.` on line 17 "
                                  "instead of `…thrée four five six end`");
}
