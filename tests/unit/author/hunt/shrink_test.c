#include "author/hunt/shrink.h"

#include <criterion/criterion.h>
#include <string.h>

static char *shrunk(const char *notation, const char *text, InputTest *test)
{
    g_autoptr(Arena) arena = arena_new();
    Shape *form = shape_of_form(arena, (const char *[]){"", "", notation}, NULL);
    form->is_dialogue = true;
    g_autoptr(Input) input = input_recognize(form, (const char *[]){"", "", text});
    cr_assert_not_null(input);
    g_autoptr(Input) shortest = input_shrink(input, SHRINK_ALL, test, NULL);
    return g_strdup(shortest->text);
}

static bool spells_bug(void *state G_GNUC_UNUSED, const Input *input)
{
    return g_pattern_match_simple("*b*u*g*", input->text);
}

static bool is_balanced_and_marked(void *state G_GNUC_UNUSED, const Input *input)
{
    int depth = 0;
    for (const char *at = input->text; *at; at++)
        depth += (*at == '(') - (*at == ')');
    return strchr(input->text, '!') && depth == 0;
}

static bool has_a_tie_over_40(void *state G_GNUC_UNUSED, const Input *input)
{
    return g_regex_match_simple("\\b(4[1-9]|[5-9]\\d)\\b.*\\b\\1\\b", input->text, 0, 0);
}

Test(shrink, keeps_only_the_steps_that_matter)
{
    g_autofree char *noise = g_strnfill(200, '.');
    g_autofree char *letters = g_strjoin(noise, "g", "b", "u", "g", "b", NULL);
    g_autofree char *shortest = shrunk("{0..1000 from a-z.}\\c", letters, spells_bug);
    cr_assert_str_eq(shortest, "bug");
}

Test(shrink, drops_steps_that_can_only_go_together)
{
    g_autofree char *shortest = shrunk("{0..9 from ()!}\\c", "((!))", is_balanced_and_marked);
    cr_assert_str_eq(shortest, "!");
}

Test(shrink, keeps_a_count_in_step_with_all_its_lists_and_a_tie_a_tie)
{
    g_autofree char *shortest = shrunk("{n=1..9}\\n{n of {1..99}}\\n{n of {1..9}}",
                                       "5\n3 77 8 77 20\n5 6 7 8 9\n", has_a_tie_over_40);
    cr_assert_str_eq(shortest, "2\n41 41\n1 1\n");
}
