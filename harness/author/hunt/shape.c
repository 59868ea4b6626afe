#include "author/hunt/shape.h"

// The hash is FNV-1a.
#define SHAPE_PRIME UINT64_C(1099511628211)

#define WORDS_PAST_DIFFERENCE 4

// How many bytes the number at `at` has, with its sign and fraction; 0 if there is none.
static size_t number_length(const char *at, const char *end)
{
    const char *next = at;
    while (next < end && (g_ascii_isdigit(*next) || ((*next == '-' || *next == '.') &&
                                                     next + 1 < end && g_ascii_isdigit(next[1]))))
        next++;
    return next - at;
}

uint64_t shape_add(uint64_t shape, Slice text, ShapeKind kind)
{
    for (const char *at = text.data, *end = at + text.length; at < end;) {
        size_t number = kind == SHAPE_NUMBERLESS ? number_length(at, end) : 0;
        unsigned char byte = number ? '0' : *at;
        at += MAX(number, 1);
        if (kind != SHAPE_WORDS || g_ascii_isalpha(byte) || byte > 0x7f)
            shape = (shape ^ byte) * SHAPE_PRIME;
    }
    return shape;
}

Slice reply_between(Slice before, Slice after)
{
    size_t start = slice_shared_start(before, after);
    Slice reply = slice_from(after, start);
    reply.length -= slice_shared_end(slice_from(before, start), reply);
    return reply;
}

static Slice cut_past(Slice line, size_t difference)
{
    size_t end = difference;
    for (size_t words = 0; end < line.length && words < WORDS_PAST_DIFFERENCE; end++)
        words += end > difference && line.data[end] == ' ' && line.data[end - 1] != ' ';
    return (Slice){line.data, MIN(end, line.length)};
}

uint64_t shape_of_difference(Slice expected, Slice actual)
{
    size_t start = slice_shared_start(expected, actual),
           shared = slice_shared_end(expected, actual);
    while (shared > 0 && expected.data[expected.length - shared] != ' ')
        shared--;
    expected.length -= shared;
    actual.length -= shared;
    uint64_t shape = shape_add(SHAPE_EMPTY, cut_past(expected, start), SHAPE_NUMBERLESS);
    shape = shape_add(shape, slice_of_string("\n"), SHAPE_EXACT);
    return shape_add(shape, cut_past(actual, start), SHAPE_NUMBERLESS);
}
