// There are thousands of look-alikes, so none is looked up: a character that is not plain ASCII is
// simply named, with its code point.
#include "grade/explain/difference/note.h"

#include "base/text.h"
#include "grade/compare/lines.h"

#include <string.h>

#define GAP_RUNS_NAMED_MAX 3
#define WORD_BEFORE_MAX_BYTES 20

#define NO_CHARACTER ((gunichar)-1)
#define STRAY_BYTE 0x110000u // plus a byte that is not valid UTF-8

typedef struct {
    gunichar character;
    const char *name;
} Name;

static const Name gap_names[] = {
    {' ', "space"},
    {'\t', "tab"},
    {'\r', "carriage return"},
    {'\0', "NUL byte"},
    {'\b', "backspace"},
    {'\033', "real escape character"},
    {0xa0, "no-break space"},
    {0x200b, "zero-width space"},
    {0xfeff, "byte order mark"},
};

static const Name visible_names[] = {
    {'\'', "straight quote"},  {'"', "straight double quote"},
    {'`', "backtick"},         {'-', "hyphen"},
    {'\\', "backslash"},       {'|', "vertical bar"},
    {'0', "digit zero"},       {'1', "digit one"},
    {'O', "capital letter"},   {'I', "capital letter"},
    {'l', "small letter"},     {0x2018, "curly quote"},
    {0x2019, "curly quote"},   {0x201c, "curly double quote"},
    {0x2013, "dash"},          {0x201d, "curly double quote"},
    {0x2014, "long dash"},     {0x2212, "minus sign"},
    {0x2026, "one character"},
};

static const char *const ascii_look_alikes[] = {"O0", "Il1|", "'`"};

static const char *find_name(const Name *names, size_t count, gunichar character)
{
    for (size_t i = 0; i < count; i++) {
        if (names[i].character == character)
            return names[i].name;
    }
    return NULL;
}

static gunichar take_character(Slice *rest)
{
    if (rest->length == 0)
        return NO_CHARACTER;
    guchar byte = (guchar)rest->data[0];
    gunichar character =
        byte < 0x80 ? byte : g_utf8_get_char_validated(rest->data, (gssize)rest->length);
    bool valid = g_unichar_validate(character);
    size_t length = valid ? (size_t)g_unichar_to_utf8(character, NULL) : 1;
    *rest = slice_from(*rest, length);
    return valid ? character : STRAY_BYTE + byte;
}

static gunichar first_character(Slice text)
{
    return take_character(&text);
}

// Whether it leaves no ink.
static bool is_gap(gunichar character)
{
    return character < STRAY_BYTE &&
           (g_unichar_isspace(character) || g_unichar_iscntrl(character) ||
            g_unichar_type(character) == G_UNICODE_FORMAT);
}

static Slice take_gap(Slice *rest)
{
    const char *start = rest->data;
    while (is_gap(first_character(*rest)))
        take_character(rest);
    return (Slice){start, (size_t)(rest->data - start)};
}

static void append_gap_run(GString *note, gunichar character, size_t count)
{
    const char *name = find_name(gap_names, G_N_ELEMENTS(gap_names), character);
    if (count == 1)
        g_string_append(note, "a ");
    else
        g_string_append_printf(note, "%zu ", count);
    g_string_append_printf(note, "%s%s", name ? name : "hidden character", text_plural(count));
    if (!name || character >= 0x80)
        g_string_append_printf(note, " (U+%04X)", character);
}

static void append_gap(GString *note, Slice gap)
{
    if (gap.length == 0)
        g_string_append(note, "no space");
    for (size_t runs = 0; gap.length > 0; runs++) {
        g_string_append(note, runs > 0 ? ", then " : "");
        if (runs == GAP_RUNS_NAMED_MAX) {
            g_string_append(note, "more");
            return;
        }
        gunichar character = take_character(&gap);
        size_t count = 1;
        for (; first_character(gap) == character; count++)
            take_character(&gap);
        append_gap_run(note, character, count);
    }
}

static void append_character(GString *note, Slice text)
{
    gunichar character = first_character(text);
    if (character == NO_CHARACTER) {
        g_string_append(note, "the end of the line");
    } else if (character >= STRAY_BYTE) {
        g_string_append_printf(note, "the byte 0x%02X (not UTF-8)", character - STRAY_BYTE);
    } else if (is_gap(character)) {
        append_gap_run(note, character, 1);
    } else if (g_unichar_ismark(character)) {
        g_string_append_printf(note, "a separate accent or mark (U+%04X)", character);
    } else {
        GUnicodeScript script = g_unichar_get_script(character);
        const char *name = script == G_UNICODE_SCRIPT_CYRILLIC ? "Cyrillic letter"
                           : script == G_UNICODE_SCRIPT_GREEK
                               ? "Greek letter"
                               : find_name(visible_names, G_N_ELEMENTS(visible_names), character);
        const char *quote = character == '"' ? "'" : "\"";
        g_autofree char *shown =
            text_from_bytes((Slice){text.data, g_unichar_to_utf8(character, NULL)}, text.length);
        if (name)
            g_string_append_printf(note, "the %s ", name);
        g_string_append_printf(note, "%s%s%s", quote, shown, quote);
        if (character >= 0x80)
            g_string_append_printf(note, " (U+%04X)", character);
    }
}

static GString *contrast(void (*append)(GString *, Slice), Slice expected, Slice actual)
{
    GString *note = g_string_new("expected ");
    append(note, expected);
    g_string_append(note, " but found ");
    append(note, actual);
    return note;
}

static void append_place(GString *note, Slice before, Slice after)
{
    size_t start = before.length;
    while (start > 0 && !is_blank(before.data[start - 1]) &&
           before.length - start < WORD_BEFORE_MAX_BYTES)
        start--;
    start = text_character_start(before, start);
    if (after.length == 0) {
        g_string_append(note, " at the end of the line");
    } else if (before.length == 0) {
        g_string_append(note, " at the start of the line");
    } else {
        g_string_append(note, " after \"");
        text_append(note, slice_from(before, start));
        g_string_append_c(note, '"');
    }
}

// NULL unless the lines go on alike after a gap.
static char *note_on_gaps(Slice expected, Slice actual, size_t offset)
{
    size_t start = offset;
    while (start > 0 && is_blank(expected.data[start - 1]))
        start--;
    Slice wanted = slice_from(expected, start), printed = slice_from(actual, start);
    Slice wanted_gap = take_gap(&wanted), printed_gap = take_gap(&printed);
    if (slice_equal(wanted_gap, printed_gap) || first_character(wanted) != first_character(printed))
        return NULL;
    GString *note = contrast(append_gap, wanted_gap, printed_gap);
    append_place(note, (Slice){expected.data, start}, wanted);
    return g_string_free(note, FALSE);
}

static bool is_plain(gunichar character)
{
    return character == NO_CHARACTER || (character >= ' ' && character < 0x7f);
}

static bool is_easy_to_miss(Slice expected, Slice actual)
{
    gunichar wanted = take_character(&expected), printed = take_character(&actual);
    if (is_plain(wanted) && is_plain(printed)) {
        for (size_t i = 0; i < G_N_ELEMENTS(ascii_look_alikes); i++) {
            if (strchr(ascii_look_alikes[i], (int)wanted) &&
                strchr(ascii_look_alikes[i], (int)printed))
                // Where more differs, nobody has taken the one for the other.
                return first_character(expected) == first_character(actual);
        }
        return false;
    }
    // Two different words of one alphabet need no note.
    bool are_kindred_letters = g_unichar_isalpha(wanted) && g_unichar_isalpha(printed) &&
                               g_unichar_get_script(wanted) == g_unichar_get_script(printed);
    return !are_kindred_letters || MIN(wanted, printed) < 0x80 ||
           first_character(expected) == first_character(actual) ||
           g_unichar_ismark(first_character(expected)) || g_unichar_ismark(first_character(actual));
}

static bool differ_in_composition(Slice expected, Slice actual)
{
    if (!g_utf8_validate_len(expected.data, expected.length, NULL) ||
        !g_utf8_validate_len(actual.data, actual.length, NULL))
        return false;
    g_autofree char *wanted =
        g_utf8_normalize(expected.data, (gssize)expected.length, G_NORMALIZE_NFD);
    g_autofree char *printed =
        g_utf8_normalize(actual.data, (gssize)actual.length, G_NORMALIZE_NFD);
    return strcmp(wanted, printed) == 0;
}

// A letter with the marks that follow it, but no more of them than any script uses.
static Slice first_cluster(Slice text)
{
    Slice rest = text;
    take_character(&rest);
    for (int marks = 0; marks < 4 && g_unichar_ismark(first_character(rest)); marks++)
        take_character(&rest);
    return (Slice){text.data, text.length - rest.length};
}

static void append_code_points(GString *note, Slice text)
{
    while (text.length > 0) {
        g_string_append_printf(note, "U+%04X", take_character(&text));
        g_string_append(note, text.length > 0 ? " " : "");
    }
}

char *note_on_characters(Slice expected, Slice actual, size_t offset)
{
    char *on_gaps = note_on_gaps(expected, actual, offset);
    Slice wanted = slice_from(expected, offset), printed = slice_from(actual, offset);
    // Before stray bytes, the offset may lie a character early.
    while (wanted.length > 0 && first_character(wanted) == first_character(printed)) {
        take_character(&wanted);
        take_character(&printed);
    }
    if (on_gaps || !is_easy_to_miss(wanted, printed))
        return on_gaps;
    if (!differ_in_composition(first_cluster(wanted), first_cluster(printed)))
        return g_string_free(contrast(append_character, wanted, printed), FALSE);
    GString *note = contrast(append_code_points, first_cluster(wanted), first_cluster(printed));
    g_string_append(note, ", the same letter and accent stored in another way");
    return g_string_free(note, FALSE);
}

static void append_line_ending(GString *note, Slice ending)
{
    static const char *const by_length[] = {"no newline", "a newline (\\n)",
                                            "a carriage return and a newline (\\r\\n)"};
    g_string_append(note, by_length[ending.length]);
}

char *note_on_line_endings(Slice expected, Slice actual)
{
    GString *note = contrast(append_line_ending, expected, actual);
    return g_string_free(g_string_append(note, " at the end of the line"), FALSE);
}
