#include "base/text.h"

enum {
    LISTED_MAX = 5,
    // So many of one byte are a flood. A row of a drawing is none.
    FLOOD_OF_ESCAPES = 8,
    FLOOD_OF_CHARACTERS = 81,
    FLOOD_COUNTED_MAX = 10000,
};

static bool is_safe(gunichar character)
{
    if (character < 0x7f)
        return character >= ' ' || character == '\n' || character == '\t';
    GUnicodeType type = g_unichar_type(character);
    bool is_noncharacter = (character & 0xfffe) == 0xfffe;
    return type != G_UNICODE_CONTROL && type != G_UNICODE_FORMAT &&
           type != G_UNICODE_LINE_SEPARATOR && type != G_UNICODE_PARAGRAPH_SEPARATOR &&
           !is_noncharacter;
}

static void append_byte_escape(GString *text, unsigned char byte)
{
    if (byte == '\r')
        g_string_append(text, "\\r");
    else if (byte == '\0')
        g_string_append(text, "\\0");
    else
        g_string_append_printf(text, "\\x%02x", byte);
}

void text_append(GString *text, Slice bytes)
{
    const char *end = bytes.data + bytes.length;
    for (const char *at = bytes.data; at < end;) {
        unsigned char byte = (unsigned char)*at;
        gunichar character = byte < 0x80 ? byte : g_utf8_get_char_validated(at, end - at);
        bool valid = g_unichar_validate(character);
        if (g_ascii_isprint(byte))
            g_string_append_c(text, (char)byte);
        else if (valid && is_safe(character))
            g_string_append_unichar(text, character);
        else if (valid && character >= 0x80)
            g_string_append_printf(text, "\\u%04x", character);
        else
            append_byte_escape(text, byte);
        at = valid ? g_utf8_next_char(at) : at + 1;
    }
}

size_t text_character_start(Slice text, size_t offset)
{
    for (int step = 0; step < 3 && offset > 0 && offset < text.length; step++)
        offset -= (text.data[offset] & 0xc0) == 0x80;
    return offset;
}

char *text_from_bytes(Slice bytes, size_t max_bytes)
{
    size_t length = text_character_start(bytes, MIN(bytes.length, max_bytes));
    GString *text = g_string_sized_new(length);
    text_append(text, (Slice){bytes.data, length});
    if (length < bytes.length)
        g_string_append(text, "…");
    return g_string_free(text, FALSE);
}

// How often the first byte repeats, if that is a flood. Else 0.
static size_t flood_length(Slice bytes)
{
    size_t length = 1;
    while (length < bytes.length && bytes.data[length] == bytes.data[0])
        length++;
    bool is_plain = (guchar)bytes.data[0] < 0x80 && is_safe((guchar)bytes.data[0]);
    return length >= (is_plain ? FLOOD_OF_CHARACTERS : FLOOD_OF_ESCAPES) ? length : 0;
}

char *text_with_counts(Slice bytes, size_t max_bytes)
{
    GString *text = g_string_new(NULL);
    for (size_t shown = 0; bytes.length > 0 && shown < max_bytes;) {
        size_t flood = flood_length(bytes);
        gunichar character = g_utf8_get_char_validated(bytes.data, (gssize)bytes.length);
        size_t length =
            g_unichar_validate(character) ? (size_t)g_unichar_to_utf8(character, NULL) : 1;
        text_append(text, (Slice){bytes.data, length});
        if (flood)
            g_string_append_printf(text, "⟨×%zu%s⟩", MIN(flood, FLOOD_COUNTED_MAX),
                                   flood > FLOOD_COUNTED_MAX ? "+" : "");
        shown += flood ? FLOOD_OF_ESCAPES : length;
        bytes = slice_from(bytes, flood ?: length);
    }
    return g_string_free(g_string_append(text, bytes.length > 0 ? "…" : ""), FALSE);
}

char *text_label(const char *string)
{
    GString *text = g_string_new(NULL);
    text_append(text, slice_of_string(string));
    g_string_replace(text, "\n", "\\n", 0);
    g_string_replace(text, "\t", "\\t", 0);
    return g_string_free(text, FALSE);
}

char *text_list(const GPtrArray *names)
{
    GString *list = g_string_new(NULL);
    guint shown = MIN(names->len, LISTED_MAX);
    for (guint i = 0; i < shown; i++) {
        g_autofree char *name = text_label(names->pdata[i]);
        const char *separator = i + 1 < names->len ? ", " : " and ";
        g_string_append_printf(list, "%s%s", i ? separator : "", name);
    }
    if (shown < names->len)
        g_string_append_printf(list, " and %u more", names->len - shown);
    return g_string_free(list, FALSE);
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void text_sort(GPtrArray *strings)
{
    g_ptr_array_sort(strings, compare_strings);
}

const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

enum {
    WORD_BYTES_MAX = 64,
};

int text_distance(const char *a, const char *b)
{
    int edits[WORD_BYTES_MAX + 1][WORD_BYTES_MAX + 1] = {0};
    size_t a_length = strnlen(a, WORD_BYTES_MAX), b_length = strnlen(b, WORD_BYTES_MAX);
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            int best = (int)(i + j);
            if (i > 0 && j > 0) {
                best = MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
                best = MIN(best, edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[a_length][b_length];
}
