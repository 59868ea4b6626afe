#include "grade/compare/samples.h"

#include <criterion/criterion.h>

static bool gives_up(const char *source, Slice subject)
{
    PatternEffort effort = {0};
    bool found = pattern_search(regex(source), subject, &effort);
    return effort.gave_up && !found;
}

static bool fits(const char *template, const char *line)
{
    g_autoptr(Pattern) pattern =
        pattern_from_template(slice_of_string(template), PATTERN_WHOLE, NULL);
    cr_assert_not_null(pattern, "%s", template);
    return pattern_matches(pattern, slice_of_string(line));
}

Test(pattern, sees_nul_and_stray_bytes_as_one_character_each)
{
    cr_expect_not(pattern_matches(regex("\\Aok\\z"), BYTES("ok\xffjunk")));
    cr_expect_not(pattern_matches(regex("^ok$"), BYTES("ok\0")));
    cr_expect_not(pattern_matches(regex("^ok$"), BYTES("ok\n")));
    cr_expect(pattern_matches(regex("^a.{3}é\\x00$"), BYTES("a\xff\xe2\x80é\0")));
}

Test(pattern, a_replacement_keeps_every_other_byte)
{
    Slice before = BYTES("x\xff\0\U0010ffff\xed\xa0\x80x");
    g_autoptr(GString) text = g_string_new_len(before.data, (gssize)before.length);
    pattern_replace(regex("x"), "<$0>", text, &(PatternEffort){0});
    cr_expect(
        slice_equal((Slice){text->str, text->len}, BYTES("<x>\xff\0\U0010ffff\xed\xa0\x80<x>")));
}

Test(pattern, a_replacement_may_make_a_line_much_longer)
{
    g_autoptr(GString) text = g_string_new(repeated("", "x", 100, "").data);
    pattern_replace(regex("x"), "0123456789", text, &(PatternEffort){0});
    cr_expect_str_eq(text->str, repeated("", "0123456789", 100, "").data);
}

Test(pattern, gives_up_on_exponential_and_quadratic_work_and_on_a_vast_heap)
{
    cr_expect(gives_up("^(a+)+$", repeated("", "a", 60, "!")));
    cr_expect(gives_up("[a-z]+\\d", repeated("", "a", 80000, "")));
    cr_expect(gives_up("^(.|\\n)*$", repeated("", "a", 1000000, "")));
}

Test(pattern, finishes_ordinary_work_on_long_lines)
{
    cr_expect(pattern_matches(regex("^(.|\\n)*$"), repeated("", "a", 20000, "")));
    cr_expect(pattern_matches(regex("\\w+ \\d+$"), repeated("", "word ", 100000, "1")));
}

Test(pattern, many_dear_matches_share_one_bound)
{
    const Pattern *pattern = regex("[a-z]+\\d");
    Slice line = repeated("", "a", 5000, "");
    PatternEffort effort = {0};
    pattern_search(pattern, line, &effort);
    cr_assert_not(effort.gave_up);
    for (int i = 0; i < 20; i++)
        pattern_search(pattern, line, &effort);
    cr_assert(effort.gave_up);
}

Test(pattern, a_template_tells_its_own_braces_from_those_around_and_within)
{
    cr_expect(fits("{{\\d{2}}}", "12"));
    cr_expect(fits("{\"n\": {{\\d+}}}", "{\"n\": 7}"));
    cr_expect(fits("{{{\\d}}}", "{1}"));
    cr_expect(fits("{{[}]+}} {{\\{\\{}}a}}", "}} {{a}}"));
    cr_expect(fits("\\Q.\\E\xff{{x}}", "\\Q.\\E\xffx"));
    cr_expect_not(fits("\xff{{x}}", "\xfex"));
}

Test(pattern, mistakes_are_named)
{
    g_autoptr(GError) unclosed = NULL, bad = NULL, group = NULL;
    cr_expect_null(pattern_from_template(BYTES("a {{b}"), PATTERN_WHOLE, &unclosed));
    cr_expect(g_str_has_prefix(unclosed->message, "a {{ has no matching }}"));
    cr_expect_null(pattern_new("a(", PATTERN_ANYWHERE, &bad));
    cr_expect_str_eq(bad->message, "missing closing parenthesis at character 2 of the pattern");
    cr_expect(pattern_check_replacement(regex("(a)b"), "$1 $$", NULL));
    cr_expect_not(pattern_check_replacement(regex("(a)b"), "$2", &group));
}
