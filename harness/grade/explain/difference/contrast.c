#include "grade/explain/difference/contrast.h"

#include "base/text.h"
#include "grade/compare/numbers.h"
#include "grade/explain/difference/note.h"

// A longer line still gets its marks and its note.
#define SLIP_LINE_MAX_BYTES 65536

// What the rules leave of a line, with the way back to it.
typedef struct {
    Slice line;
    GString *buffer;
    uint32_t *origins; // as in line_normalize()
    Slice bytes;
} Key;

static Key key_of(const CompareRules *rules, Slice line)
{
    Key key = {line, g_string_new(NULL), g_new(uint32_t, 2 * line.length + 1), {"", 0}};
    line_normalize(rules, line, key.buffer, key.origins);
    key.origins[key.buffer->len] =
        (uint32_t)(rules->whitespace == WHITESPACE_EXACT ? line : trim_end(line)).length;
    key.bytes = (Slice){key.buffer->str, key.buffer->len};
    return key;
}

static void key_clear(Key *key)
{
    g_string_free(key->buffer, TRUE);
    g_free(key->origins);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Key, key_clear)

static MarkedLine mark(const Key *key, size_t start, size_t end)
{
    return (MarkedLine){key->line, key->origins[start], key->origins[end]};
}

// The length of the equal bytes at the front, in whole characters.
static size_t common_start(Slice a, Slice b)
{
    size_t length = slice_shared_start(a, b);
    return MIN(text_character_start(a, length), text_character_start(b, length));
}

static size_t common_end(Slice a, Slice b, size_t at_most)
{
    size_t length = MIN(slice_shared_end(a, b), at_most);
    while (length > 0 && (a.data[a.length - length] & 0xc0) == 0x80)
        length--;
    return length;
}

// Lines that the rules make equal can still be wrong, through `replace` or `skip_until`. Then
// every byte is looked at, and the result is false.
static bool make_keys(const CompareRules *rules, Slice expected, Slice actual, Key *wanted,
                      Key *printed)
{
    static const CompareRules exact = {.whitespace = WHITESPACE_EXACT};
    *wanted = key_of(rules, expected);
    *printed = key_of(rules, actual);
    if (!slice_equal(wanted->bytes, printed->bytes))
        return true;
    key_clear(wanted);
    key_clear(printed);
    *wanted = key_of(&exact, expected);
    *printed = key_of(&exact, actual);
    return false;
}

static void set_marks(Contrast *contrast, const CompareRules *rules)
{
    g_auto(Key) wanted;
    g_auto(Key) printed;
    bool by_the_rules =
        make_keys(rules, contrast->expected.bytes, contrast->actual.bytes, &wanted, &printed);
    Slice e = wanted.bytes, a = printed.bytes;

    size_t e_start = common_start(e, a), a_start = e_start;
    NumberPair parting;
    if (by_the_rules && rules->tolerance_kind != TOLERANCE_NONE &&
        contrast->kind != CONTRAST_PATTERN && !numbers_match(rules, e, a, &parting)) {
        e_start = text_character_start(e, (size_t)(parting.expected.data - e.data));
        a_start = text_character_start(a, (size_t)(parting.actual.data - a.data));
        if (parting.expected.length > 0) {
            contrast->expected = mark(&wanted, e_start, e_start + parting.expected.length);
            contrast->actual = mark(&printed, a_start, a_start + parting.actual.length);
            // With `replace`, these may be numbers that it masks.
            if (!rules->replace)
                contrast->kind = CONTRAST_NUMBER;
            return;
        }
    }
    size_t tail = common_end(e, a, MIN(e.length - e_start, a.length - a_start));
    contrast->expected = mark(&wanted, e_start, e.length - tail);
    contrast->actual = mark(&printed, a_start, a.length - tail);
}

// The same mark in the line as it was before `replace`. What that has changed is all or nothing.
static MarkedLine mark_before_replacing(Slice line, MarkedLine replaced)
{
    Slice text = replaced.bytes;
    size_t head = common_start(line, text);
    size_t tail = common_end(line, text, MIN(line.length, text.length) - head);
    size_t start_to_end = text.length - replaced.start, end_to_end = text.length - replaced.end;
    size_t start = start_to_end <= tail && replaced.start > head ? line.length - start_to_end
                                                                 : MIN(replaced.start, head);
    return (MarkedLine){line, start,
                        replaced.end <= head ? replaced.end : line.length - MIN(end_to_end, tail)};
}

static void set_marks_beside_masks(Contrast *contrast, const CompareRules *rules, Slice expected,
                                   Slice actual)
{
    Contrast masked = {contrast->kind, .expected = {expected}, .actual = {actual}};
    set_marks(&masked, rules);
    contrast->expected = mark_before_replacing(contrast->expected.bytes, masked.expected);
    contrast->actual = mark_before_replacing(contrast->actual.bytes, masked.actual);
}

// Within a list, brackets are the shape of the answer, and not its punctuation.
static bool is_a_list(Slice line)
{
    return line.length > 1 && line.data[0] == '[' && line.data[line.length - 1] == ']';
}

// Judges the two texts as they are after `replace`.
static void classify(Contrast *contrast, const CompareRules *rules, Slice expected, Slice actual)
{
    static const Overlook fewest_first[] = {
        OVERLOOK_SPACING,
        OVERLOOK_LETTER_CASE,
        OVERLOOK_PUNCTUATION,
        OVERLOOK_SPACING | OVERLOOK_LETTER_CASE,
        OVERLOOK_SPACING | OVERLOOK_PUNCTUATION,
        OVERLOOK_LETTER_CASE | OVERLOOK_PUNCTUATION,
        OVERLOOK_ALL,
    };
    g_auto(Key) wanted;
    g_auto(Key) printed;
    make_keys(rules, expected, actual, &wanted, &printed);
    if (slice_equal(wanted.bytes, printed.bytes))
        return;
    size_t shared = common_start(wanted.bytes, printed.bytes);
    // The mark before typed input is pegmark's own, and no character for a student to print.
    if (rules->ignore_prompts && (slice_starts_with(slice_from(wanted.bytes, shared), TYPED_OPEN) ||
                                  slice_starts_with(slice_from(printed.bytes, shared), TYPED_OPEN)))
        return;
    contrast->note = note_on_characters(wanted.bytes, printed.bytes, shared);
    if (wanted.bytes.length > SLIP_LINE_MAX_BYTES || printed.bytes.length > SLIP_LINE_MAX_BYTES ||
        !likeness_equal(wanted.bytes, printed.bytes, OVERLOOK_ALL))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(fewest_first) && contrast->kind != CONTRAST_SLIP; i++) {
        contrast->overlook = fewest_first[i];
        if (!(contrast->overlook & OVERLOOK_PUNCTUATION && is_a_list(wanted.bytes)) &&
            likeness_equal(wanted.bytes, printed.bytes, contrast->overlook))
            contrast->kind = CONTRAST_SLIP;
    }
}

// A CR at the end is shown only where it counts.
static MarkedLine marked_line(const CompareRules *rules, Line line)
{
    Slice bytes = line_content(line);
    bytes.length += rules->whitespace == WHITESPACE_EXACT && line_ending(line).length == 2;
    return (MarkedLine){bytes, 0, 0};
}

Contrast contrast_of(const CompareRules *rules, Line expected, Line actual)
{
    Contrast contrast = {.expected = marked_line(rules, expected),
                         .actual = marked_line(rules, actual)};
    if (expected.number == 0 || actual.number == 0)
        return contrast;

    PatternEffort effort = {0};
    g_autoptr(LineReader) wanted = line_reader_new(rules, slice_of_string(""), &effort);
    g_autoptr(LineReader) printed = line_reader_new(rules, slice_of_string(""), &effort);
    line_reader_revisit(wanted, expected);
    line_reader_revisit(printed, actual);

    contrast.endings_differ = rules->whitespace == WHITESPACE_EXACT &&
                              !slice_equal(line_ending(expected), line_ending(actual));
    if (rules->patterns && pattern_is_template(wanted->text)) {
        contrast.kind = CONTRAST_PATTERN;
        contrast.note = g_strdup("each {{...}} stands for text that fits the pattern inside it");
    } else {
        classify(&contrast, rules, wanted->text, printed->text);
    }
    if (contrast.endings_differ && (!contrast.note || contrast.kind == CONTRAST_PATTERN)) {
        g_free(contrast.note);
        contrast.note = note_on_line_endings(line_ending(expected), line_ending(actual));
        contrast.note_is_on_endings = true;
        if (slice_equal(wanted->text, printed->text))
            contrast.kind = CONTRAST_LINE_ENDING;
    }
    if (rules->replace && !slice_equal(wanted->text, printed->text))
        set_marks_beside_masks(&contrast, rules, wanted->text, printed->text);
    else
        set_marks(&contrast, rules);
    return contrast;
}

void contrast_clear(Contrast *contrast)
{
    g_free(contrast->note);
}

static void append_between(GString *text, Slice bytes, size_t start, size_t end)
{
    g_autofree char *part = text_with_counts((Slice){bytes.data + start, end - start}, SIZE_MAX);
    g_string_append(text, part);
}

// A flood is counted to its end.
static size_t end_near(Slice bytes, size_t offset)
{
    size_t start = offset, end = offset;
    while (start > 0 && offset < bytes.length && bytes.data[start - 1] == bytes.data[offset])
        start--;
    while (end < bytes.length && bytes.data[end] == bytes.data[offset])
        end++;
    return text_character_start(bytes, start < offset ? end : offset);
}

// The start of a word within `reach` bytes after `offset`, or else of the character there.
static size_t start_near(Slice bytes, size_t offset, size_t reach)
{
    const char *space = memchr(bytes.data + offset, ' ', reach);
    return space ? (size_t)(space + 1 - bytes.data) : text_character_start(bytes, offset);
}

RowSide marked_excerpt(MarkedLine marked, size_t max_bytes)
{
    Slice bytes = marked.bytes;
    size_t lead = max_bytes / 4;
    size_t start = marked.start > 3 * lead ? start_near(bytes, marked.start - lead, lead / 2) : 0;
    size_t end = MAX(end_near(bytes, MIN(start + max_bytes, bytes.length)), marked.start);
    size_t mark_end = MIN(marked.end, end);

    RowSide side;
    GString *text = g_string_new(start > 0 ? "…" : "");
    append_between(text, bytes, start, marked.start);
    side.mark_start = text->len;
    append_between(text, bytes, marked.start, mark_end);
    side.mark_end = text->len;
    append_between(text, bytes, mark_end, end);
    g_string_append(text, end < bytes.length ? "…" : "");
    side.text = g_string_free(text, FALSE);
    return side;
}
