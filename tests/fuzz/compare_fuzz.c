// Two bytes choose the rules, and a form feed parts the expected text from the printed one.
#include "../unit/grade/compare/laws.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *texts = (const char *)data + 2;
    const char *cut = size > 2 ? memchr(texts, '\f', size - 2) : NULL;
    if (!cut)
        return 0;
    CompareRules rules = rules_from_bits(data[0] | data[1] << 8);
    Slice expected = {texts, cut - texts}, actual = {cut + 1, size - 3 - expected.length};

    g_assert_true(text_equals_itself(rules, actual));
    g_assert_true(diff_applied_gives_the_other_side(expected, actual));
    g_assert_true(looser_whitespace_passes_too(rules, expected, actual));
    g_assert_true(every_failure_is_described(&rules, expected, actual));
    return 0;
}
