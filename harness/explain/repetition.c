#include "explain/repetition.h"

#include "base/text.h"

enum {
    TAIL_BYTES = 16384,
    REPEATS_MIN = 8,
    QUOTED_BYTES_MAX = 60,
};

// Each number becomes one "N", so that a counter does not hide the repetition.
static GString *mask_numbers(Slice text)
{
    GString *masked = g_string_sized_new(text.length);
    for (size_t i = 0; i < text.length; i++)
        if (!g_ascii_isdigit(text.data[i]))
            g_string_append_c(masked, text.data[i]);
        else if (i == 0 || !g_ascii_isdigit(text.data[i - 1]))
            g_string_append_c(masked, 'N');
    return masked;
}

// The smallest shift that lays `text` on itself, from Knuth, Morris and Pratt's table of borders.
static size_t period_of(const GString *text)
{
    g_autofree size_t *border = g_new0(size_t, text->len + 1);
    for (size_t i = 1, length = 0; i < text->len; i++) {
        while (length > 0 && text->str[i] != text->str[length])
            length = border[length];
        length += text->str[i] == text->str[length];
        border[i + 1] = length;
    }
    return text->len - border[text->len];
}

static Slice longest_whole_line(Slice text)
{
    Slice longest = {"", 0};
    Slice line;
    slice_next_line(&text, &line);
    while (slice_next_line(&text, &line) && text.length > 0)
        if (line.length > longest.length)
            longest = line;
    return longest;
}

char *repetition_find(Slice output)
{
    // The first half may be what came before the loop.
    Slice tail = slice_from(output, output.length - MIN(TAIL_BYTES, output.length / 2));
    g_autoptr(GString) masked = mask_numbers(tail);
    size_t period = period_of(masked);
    if (masked->len == 0 || period > masked->len / REPEATS_MIN)
        return NULL;

    Slice shown = longest_whole_line(tail);
    if (!memchr(tail.data, '\n', tail.length)) {
        // All on one line, which starts where the loop's text does.
        const char *newline = memrchr(output.data, '\n', output.length);
        shown = (Slice){newline ? newline + 1 : output.data, MIN(period, tail.length)};
    }
    char *quoted = g_strstrip(text_from_bytes(shown, QUOTED_BYTES_MAX));
    if (*quoted)
        return quoted;
    g_free(quoted);
    return g_strdup("\\n");
}
