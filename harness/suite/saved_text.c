#include "suite/saved_text.h"

static bool is_utf16(Slice bytes)
{
    return slice_starts_with(bytes, "\xff\xfe") || slice_starts_with(bytes, "\xfe\xff");
}

bool saved_text_has_mark(Slice saved)
{
    return slice_starts_with(saved, UTF8_MARK) || is_utf16(saved);
}

bool saved_text_open(const char *file, Slice saved, Slice *text, GError **error)
{
    *text = slice_after_mark(saved);
    return !is_utf16(saved) ||
           fail_at(error, (Place){file, 1, 1}, "this file is saved as UTF-16; save it as UTF-8");
}

static bool ends_lines_with_cr(Slice bytes)
{
    return bytes.length > 0 && memchr(bytes.data, '\r', bytes.length - 1) &&
           !memchr(bytes.data, '\n', bytes.length);
}

bool saved_text_open_expected(const char *file, Slice saved, Slice *text, GError **error)
{
    if (!saved_text_open(file, saved, text, error))
        return false;
    return slice_starts_with(saved, UTF8_MARK) || !ends_lines_with_cr(saved) ||
           fail_at(error, (Place){file, 1, 1},
                   "the lines of this file end with CR alone; save it with LF or CR LF");
}

GBytes *saved_text_wrap(GBytes *text)
{
    Slice bytes = slice_of_bytes(text);
    if (!saved_text_has_mark(bytes) && !ends_lines_with_cr(bytes))
        return g_bytes_ref(text);
    GString *saved = g_string_new(UTF8_MARK);
    return g_string_free_to_bytes(g_string_append_len(saved, bytes.data, (gssize)bytes.length));
}
