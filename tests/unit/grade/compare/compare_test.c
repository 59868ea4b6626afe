#include "grade/compare/samples.h"

#include <criterion/criterion.h>

#define PASSES(rules, expected, actual)                                                            \
    cr_expect(compare_matches(rules, BYTES(expected), BYTES(actual)))
#define FAILS(rules, expected, actual)                                                             \
    cr_expect_not(compare_matches(rules, BYTES(expected), BYTES(actual)))

Test(compare, exact_means_byte_for_byte)
{
    PASSES(EXACT, "a \r\n\n", "a \r\n\n");
    FAILS(EXACT, "a\n", "a");
    FAILS(EXACT, "a\n", "a\r\n");
    FAILS(EXACT, "a\n", "a \n");
    FAILS(EXACT, "a\n", "a\n\n");
    FAILS(EXACT, "", "\n");
}

Test(compare, trailing_forgives_only_the_ends_of_lines_and_of_the_text)
{
    PASSES(DEFAULTS, "a\nb\n", "a \t\r\nb");
    PASSES(DEFAULTS, "a\n\n \n", "a");
    PASSES(DEFAULTS, "", " \n\r\n");
    FAILS(DEFAULTS, "a\n", " a\n");
    FAILS(DEFAULTS, "a b\n", "a  b\n");
    FAILS(DEFAULTS, "a\nb\n", "a\n\nb\n");
    FAILS(DEFAULTS, "a\n", "\na\n");
    FAILS(DEFAULTS, "a\n", "a\n\n\nb");
    FAILS(DEFAULTS, "a\n", "");
}

Test(compare, collapse_keeps_words_apart_and_ignore_does_not)
{
    PASSES(RULES(.whitespace = WHITESPACE_COLLAPSE), "a b\n", " \ta \t b \n");
    FAILS(RULES(.whitespace = WHITESPACE_COLLAPSE), "a b\n", "ab\n");
    PASSES(RULES(.whitespace = WHITESPACE_IGNORE), "a b\n", " ab\n");
    FAILS(RULES(.whitespace = WHITESPACE_IGNORE), "a b\n", "a\nb\n");
}

Test(compare, nul_and_invalid_bytes_count_under_every_rule)
{
    const CompareRules *loose = RULES(.whitespace = WHITESPACE_IGNORE, .ignore_letter_case = true,
                                      .replace = replacing("x", "y"));
    FAILS(loose, "42\n", "42\0junk\n");
    FAILS(loose, "42\n", "42\0\n");
    FAILS(loose, "x\xfe\n", "x\xff\n");
    FAILS(loose, "x\ufffd\n", "x\xff\n");
    PASSES(loose, "x\xff\0\n", "y\xff\0");
    FAILS(RULES(.patterns = true), "{{ok}}\n", "ok\xffjunk\n");
    FAILS(RULES(WITHIN(1)), "42\n", "42\0junk\n");
}

Test(compare, skip_until_drops_what_comes_before_its_first_match_on_each_side)
{
    const CompareRules *rules = RULES(.skip_until = regex("^Board$"));
    PASSES(rules, "Hi\nBoard\n1\n", "Hello\nthere\nBoard\n1\n");
    PASSES(rules, "Hi\r\nBoard\r\n1\r\n", "Board\n1\n");
    FAILS(rules, "Board\n1\n", "Board\n2\nBoard\n1\n");
    FAILS(rules, "Board\n1\n", "1\n");
    FAILS(rules, "1\n", "2\n");
}

Test(compare, rules_apply_in_their_documented_order)
{
    PASSES(RULES(.ignore_lines = list_of(regex("^#"))), "#a\n1\n", "1\n#b\n#c");
    PASSES(RULES(.skip_until = regex("#"), .ignore_lines = list_of(regex("#"))), "a\n#\n1", "#\n1");
    FAILS(RULES(.ignore_lines = list_of(regex("^#")), .replace = replacing("x", "#")), "", "x");
    PASSES(RULES(.replace = replacing("\\d", " "), .ignore_blank_lines = true), "a\n", "7\na1\n");
    FAILS(RULES(.replace = replacing("x", ""), .ignore_letter_case = true), "a", "aX");
}

Test(compare, replace_changes_every_match_and_knows_groups)
{
    PASSES(RULES(.replace = replacing("\\d+ ms", "T")), "1 ms, 2 ms\n", "30 ms, 400 ms\n");
    PASSES(RULES(.replace = replacing("(\\w)=(?<v>\\d)", "${v}:$1")), "1:a\n", "a=1\n");
    FAILS(RULES(.replace = replacing("\\d+ ms", "T")), "1 ms\n", "1 s\n");
}

Test(compare, blank_lines_and_letter_case_can_be_ignored)
{
    PASSES(RULES(.ignore_blank_lines = true), "a\n\nb\n", "\n \t\na\nb\n");
    PASSES(RULES(.ignore_letter_case = true), "Été ΟΔΟΣ\n", "éTÉ οδος\n");
    FAILS(RULES(.ignore_letter_case = true), "été\n", "ete\n");
    FAILS(DEFAULTS, "a\n", "A\n");
}

Test(compare, a_template_must_match_the_whole_line_and_is_literal_outside_its_braces)
{
    const CompareRules *rules = RULES(.patterns = true);
    PASSES(rules, "took (about) {{\\d+}} ms.\n", "took (about) 12 ms.  \r\n");
    FAILS(rules, "took {{\\d+}} ms.\n", "took 12 ms!\n");
    FAILS(rules, "took {{\\d+}}\n", "it took 12\n");
    FAILS(rules, "x {{a|b}} y\n", "x a\n");
    FAILS(rules, "{{\\d+}}\n", "{{\\d+}}\n");
    FAILS(rules, "1\n", "{{.*}}\n");
    FAILS(rules, "a\n{{.*}}\n", "a\n");
    FAILS(DEFAULTS, "{{\\d}}\n", "1\n");
    FAILS(RULES(.patterns = true, .whitespace = WHITESPACE_EXACT), "{{\\d}}\n", "1");
}

Test(compare, a_template_obeys_the_other_rules)
{
    PASSES(RULES(.patterns = true), "Name: {{.*}}\n", "Name: \n");
    PASSES(RULES(.patterns = true, .whitespace = WHITESPACE_COLLAPSE), "a  {{\\d}}", "  a\t1");
    PASSES(RULES(.patterns = true, .ignore_letter_case = true), "Id {{\\D[A-C]}}", "ID xb");
    FAILS(RULES(.patterns = true, .ignore_letter_case = true), "{{\\D}}", "1");

    const CompareRules *both = RULES(.patterns = true, WITHIN(0.01));
    PASSES(both, "{{.*}} 3.14 {{(\\w)\\1.*}}", "a 9 b 3.141 cc 8 dd");
    FAILS(both, "{{\\w+}} 3.14", "pi 3.2");
    FAILS(both, "{{.*}}5.0", "x -5.001");
    FAILS(both, "{{.*}}5.0", "x 15.001");
}

Test(compare, tolerance_includes_its_bound_and_leaves_the_words_exact)
{
    const CompareRules *rules = RULES(WITHIN(0.01));
    PASSES(rules, "x=1.00, y=-0.0\n", "x=1.01, y=0\n");
    PASSES(rules, "1000000.01", "1000000.02");
    PASSES(rules, "1500 m, .5.", "1.5e3 m, 0.5.");
    FAILS(rules, "1.00", "1.0101");
    FAILS(rules, "1", "-1");
    FAILS(rules, "x=1", "y=1");
    FAILS(rules, "1 2", "1");
    FAILS(rules, "3-0", "3+0");
    FAILS(rules, "1.0 2", "1.0  2");
}

Test(compare, a_percentage_is_of_the_expected_number)
{
    const CompareRules *rules = RULES(.tolerance_kind = TOLERANCE_RELATIVE, .tolerance = 0.01);
    PASSES(rules, "100 -100 0", "99 -101 0.00");
    FAILS(rules, "99", "100");
    FAILS(rules, "0", "0.000001");
}

Test(compare, nan_inf_and_rounding_earn_nothing)
{
    const CompareRules *rules = RULES(WITHIN(0.5));
    FAILS(rules, "1", "nan");
    FAILS(rules, "1e308", "inf");
    FAILS(rules, "1e99999", "2e99999");
    FAILS(rules, "9007199254740993", "9007199254740992");
    FAILS(rules, "15511210043330985984000000", "15511210043330985984000001");
    PASSES(rules, "15511210043330985984000000", "15511210043330985984000000.0");
    PASSES(rules, "nan 1", "nan 1.1");
}

Test(compare, any_order_counts_how_often_each_line_comes)
{
    const CompareRules *rules = RULES(.any_order = true);
    PASSES(rules, "a\nb\na\n", "b \na\na\n\n");
    PASSES(rules, "\na\n", "a\n\n");
    FAILS(rules, "a\nb\na\n", "a\nb\nb\n");
    FAILS(rules, "a\n", "a\na\n");
    FAILS(rules, "a\nb\n", "b\n\na\n");
    PASSES(RULES(.any_order = true, .whitespace = WHITESPACE_EXACT), "a\nb", "b\na");
    FAILS(RULES(.any_order = true, .whitespace = WHITESPACE_EXACT), "a\nb\n", "b\na");
}

Test(compare, a_pattern_that_gives_up_earns_no_pass)
{
    // The first line matches, so it may not be skipped; but that takes very long to find out.
    const CompareRules *rules = RULES(.skip_until = regex("^(a+)+$|!|go"));
    Slice actual = repeated("", "a", 60, "!\ngo\n");
    cr_expect_not(compare_matches(rules, BYTES("go\n"), actual));
    cr_expect(compare_matches(rules, actual, actual));
    PASSES(rules, "go\n", "ab\ngo\n");
}

Test(compare, a_long_number_that_a_template_keeps_coming_back_to_is_paid_for)
{
    Slice actual = repeated(repeated("", "a", 500, "=").data, "1", 200000, "");
    cr_expect_not(compare_matches(RULES(.patterns = true, WITHIN(1)),
                                  BYTES("{{a*?a*?a*?a*?}}=3.14"), actual));
}

Test(compare, the_documented_templates_match)
{
    PASSES(RULES(.patterns = true), "{\"id\": {{[0-9a-f]{4}}}}", "{\"id\": 00ff}");
    PASSES(RULES(.patterns = true), "{{\\{\\{}}x}}", "{{x}}");
}

Test(compare, a_mismatch_has_the_real_line_numbers_of_both_sides)
{
    Mismatch found;
    cr_assert(compare_find_mismatch(RULES(.skip_until = regex("go")), BYTES("go\na\r\n"),
                                    BYTES("hi\nho\ngo\nb \n"), &found));
    cr_expect(slice_equal(found.expected, BYTES("a")) && found.expected_number == 2);
    cr_expect(slice_equal(found.actual, BYTES("b ")) && found.actual_number == 4);

    cr_assert(compare_find_mismatch(DEFAULTS, BYTES("a\nb\n"), BYTES("a\n"), &found));
    cr_expect(found.expected_number == 2 && found.actual_number == 0);

    cr_assert(compare_find_mismatch(RULES(.any_order = true), BYTES("a\nb\nc"), BYTES("c\na\nx"),
                                    &found));
    cr_expect(found.expected_number == 2 && found.actual_number == 3);
}
