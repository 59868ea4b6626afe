#include "grade/compare/laws.h"

#include <criterion/criterion.h>

#define SEED 13
#define ROUNDS 1500

static const char *random_piece(GRand *random)
{
    static const char *const pieces[] = {
        "\n", "\n", "\n", "\n", "\r\n", " ", " ", "\t",   "\r",   "a",      "A",      "b",      "x",
        "#",  "1",  "2",  "-",  ".",    "é", "É", "\xff", "\033", "\u00a0", "{{.*}}", "{{\\s}}"};
    return pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))];
}

// A random text and a lightly edited copy, so that many pairs pass under some rules.
static void for_many_pairs(bool (*law)(CompareRules, Slice, Slice))
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) expected = g_string_new(NULL);
        g_autoptr(GString) actual = g_string_new(NULL);
        for (int pieces = g_rand_int_range(random, 0, 30); pieces > 0; pieces--) {
            const char *piece = random_piece(random);
            int edit = g_rand_int_range(random, 0, 20);
            g_string_append(expected, edit == 0 ? "" : piece);
            g_string_append(actual, edit == 1 ? "" : edit == 2 ? random_piece(random) : piece);
        }
        unsigned choice = g_rand_int(random);
        cr_assert(law(rules_from_bits(choice), (Slice){expected->str, expected->len},
                      (Slice){actual->str, actual->len}),
                  "rules %#x, \"%s\" and \"%s\"", choice, g_strescape(expected->str, NULL),
                  g_strescape(actual->str, NULL));
    }
}

static bool patches(CompareRules rules, Slice expected, Slice actual)
{
    (void)rules;
    return diff_applied_gives_the_other_side(expected, actual);
}

static bool equal_themselves(CompareRules rules, Slice expected, Slice actual)
{
    return text_equals_itself(rules, expected) && text_equals_itself(rules, actual);
}

static bool described(CompareRules rules, Slice expected, Slice actual)
{
    return every_failure_is_described(&rules, expected, actual);
}

Test(compare_laws, a_diff_applied_to_one_side_gives_the_other)
{
    for_many_pairs(patches);
}

Test(compare_laws, a_text_equals_itself_under_every_rule_but_patterns)
{
    for_many_pairs(equal_themselves);
}

Test(compare_laws, a_looser_whitespace_rule_never_fails_what_a_stricter_one_passed)
{
    for_many_pairs(looser_whitespace_passes_too);
}

Test(compare_laws, every_failure_is_described_in_safe_text)
{
    for_many_pairs(described);
}
