#include "base/slice.h"

#include <string.h>

Slice slice_of_bytes(GBytes *bytes)
{
    size_t length = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &length) : NULL;
    return (Slice){data ? data : "", length};
}

Slice slice_of_string(const char *string)
{
    return string ? (Slice){string, strlen(string)} : (Slice){"", 0};
}

Slice slice_of_buffer(const GString *buffer)
{
    return buffer ? (Slice){buffer->str, buffer->len} : (Slice){"", 0};
}

Slice slice_from(Slice text, size_t offset)
{
    return (Slice){text.data + offset, text.length - offset};
}

Slice slice_trim(Slice text)
{
    while (text.length > 0 && g_ascii_isspace(text.data[text.length - 1]))
        text.length--;
    while (text.length > 0 && g_ascii_isspace(text.data[0]))
        text = slice_from(text, 1);
    return text;
}

size_t slice_shared_start(Slice a, Slice b)
{
    size_t length = 0;
    while (length < MIN(a.length, b.length) && a.data[length] == b.data[length])
        length++;
    return length;
}

size_t slice_shared_end(Slice a, Slice b)
{
    size_t length = 0;
    while (length < MIN(a.length, b.length) &&
           a.data[a.length - 1 - length] == b.data[b.length - 1 - length])
        length++;
    return length;
}

bool slice_equal(Slice a, Slice b)
{
    return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

bool slice_starts_with(Slice text, const char *start)
{
    return slice_shared_start(text, slice_of_string(start)) == strlen(start);
}

Slice slice_after_mark(Slice text)
{
    return slice_from(text, slice_starts_with(text, UTF8_MARK) ? strlen(UTF8_MARK) : 0);
}

bool slice_contains(Slice haystack, const char *needle)
{
    return memmem(haystack.data, haystack.length, needle, strlen(needle)) != NULL;
}

bool slice_next_line(Slice *rest, Slice *line)
{
    if (rest->length == 0)
        return false;
    const char *newline = memchr(rest->data, '\n', rest->length);
    *line = (Slice){rest->data, newline ? (size_t)(newline - rest->data) : rest->length};
    size_t taken = line->length + (newline != NULL);
    *rest = (Slice){rest->data + taken, rest->length - taken};
    return true;
}

GBytes *bytes_from_string(const char *string)
{
    return g_bytes_new(string, strlen(string));
}

size_t slice_count_lines(Slice text)
{
    size_t count = 0;
    for (Slice line; slice_next_line(&text, &line);)
        count++;
    return count;
}

char *slice_to_string(Slice text)
{
    return g_strndup(text.data, text.length);
}
