#include "suite/braces.h"

#include <criterion/criterion.h>

// The right-hand sides are what bash prints for them.
Test(suite_braces, expands_as_a_shell_does)
{
    const char *rows[][2] = {
        {"plain", "plain"},
        {"{A..C}{1,2}", "A1|A2|B1|B2|C1|C2"},
        {"{3..-1..2}", "3|1|-1"},
        {"{08..11}", "08|09|10|11"},
        {"{-01..1}", "-01|000|001"},
        {"{e..a..2}", "e|c|a"},
        {"x{,y}z", "xz|xyz"},
        {"{a,b{1..2},{c,d}e}f", "af|b1f|b2f|cef|def"},
        {"{a}{}", "{a}{}"},
        {"{1..b}{1.5..2}", "{1..b}{1.5..2}"},
        {"{a{b,c}", "{ab|{ac"},
        {"{{a,b}}", "{a}|{b}"},
        {"a,b}", "a,b}"},
        {"\\{a,b\\}", "{a,b}"},
        {"{a\\,b,c}", "a,b|c"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Expansion) expansion = {0};
        cr_assert(braces_expand(rows[i][0], &expansion, NULL));
        g_autofree char *joined = g_strjoinv("|", (char **)expansion.words->pdata);
        cr_expect_str_eq(joined, rows[i][1]);
    }
}

Test(suite_braces, the_limit_counts_all_patterns_together)
{
    g_auto(Expansion) expansion = {0};
    cr_expect(braces_expand("{1..99999}", &expansion, NULL));
    cr_expect(braces_expand("the last", &expansion, NULL));
    cr_expect_not(braces_expand("one more", &expansion, NULL));
}
