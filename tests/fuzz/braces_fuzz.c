// Any step expands within the limits or is refused, and escaping it gives back the step itself.
#include "suite/braces.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *pattern = g_strndup((const char *)data, size);
    g_auto(Expansion) expansion = {0};
    if (braces_expand(pattern, &expansion, NULL))
        g_assert_true(expansion.words->len >= 1 && expansion.words->len <= BRACES_MAX_WORDS);

    g_autoptr(GString) escaped = g_string_new(pattern);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "{", "\\{", 0);
    g_auto(Expansion) literal = {0};
    if (braces_expand(escaped->str, &literal, NULL))
        g_assert_true(literal.words->len == 1 && g_str_equal(literal.words->pdata[0], pattern));
    return 0;
}
