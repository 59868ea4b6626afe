#include "grade/explain/repetition.h"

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

// For a loop that prints no newline: its text starts where the repetition does, or at the next word
// if what came before happens to end in the same way.
static Slice first_repeat(Slice output, size_t period)
{
    g_autoptr(GString) masked = mask_numbers(output);
    // The last character may be cut short.
    size_t start = masked->len - period - 1;
    while (start > 0 && masked->str[start - 1] == masked->str[start - 1 + period])
        start--;
    size_t offset = 0, end = 0;
    for (size_t at = start; at < start + period && !offset; at++)
        offset = at > 0 && g_ascii_isspace(masked->str[at - 1]) && !g_ascii_isspace(masked->str[at])
                     ? at
                     : 0;
    start = start == 0 || masked->str[start - 1] == '\n' || !offset ? start : offset;

    // Back from the masked text to the output.
    offset = 0;
    for (size_t at = 0; at < start + period; at++) {
        offset = at == start ? end : offset;
        while (g_ascii_isdigit(output.data[end++]) && end < output.length &&
               g_ascii_isdigit(output.data[end]))
            continue;
    }
    return (Slice){output.data + offset, end - offset};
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
        shown = first_repeat(output, period);
    }
    char *quoted = g_strstrip(text_from_bytes(shown, QUOTED_BYTES_MAX));
    if (*quoted)
        return quoted;
    g_free(quoted);
    return g_strdup("\\n");
}
