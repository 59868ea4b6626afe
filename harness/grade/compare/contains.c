#include "grade/compare/contains.h"

#include "grade/compare/lines.h"

// The lines that count, as they are compared.
static GString *normalized(const CompareRules *rules, Slice text)
{
    PatternEffort effort = {0};
    GString *all = g_string_new(NULL);
    g_autoptr(LineReader) reader = line_reader_new(rules, text, &effort);
    for (bool is_first = true; line_reader_next(reader); is_first = false) {
        if (rules->ignore_line_breaks ? all->len > 0 && reader->key.length > 0 : !is_first)
            g_string_append_c(all, rules->ignore_line_breaks ? ' ' : '\n');
        g_string_append_len(all, reader->key.data, (gssize)reader->key.length);
    }
    return all;
}

static char byte_at(const GString *text, size_t offset)
{
    return (char)(offset < text->len ? text->str[offset] : '\0');
}

// Whether the character at `start`, or none if that is NULL, is part of a word. Some scripts put no
// spaces between their words, so any place in them may be the end of one.
static bool is_in_word(const char *start)
{
    gunichar character = start ? g_utf8_get_char_validated(start, -1) : 0;
    return !g_unichar_validate(character) ||
           ((g_unichar_isalnum(character) || g_unichar_ismark(character)) &&
            !g_unichar_iswide(character) &&
            g_unichar_break_type(character) != G_UNICODE_BREAK_COMPLEX_CONTEXT);
}

// Whether an exponent starts here, as in 1e+06.
static bool is_exponent(const GString *text, size_t offset)
{
    char next = byte_at(text, offset + 1);
    return g_ascii_isdigit(byte_at(text, offset - 1)) &&
           g_ascii_tolower(byte_at(text, offset)) == 'e' &&
           g_ascii_isdigit(byte_at(text, offset + 1 + (next == '+' || next == '-')));
}

// Whether a word or a number goes on across the place before `offset`.
static bool splits(const GString *text, size_t offset)
{
    char before = byte_at(text, offset - 1), after = byte_at(text, offset),
         earlier = byte_at(text, offset - 2);
    if (g_ascii_isdigit(before))
        return g_ascii_isdigit(after) || is_exponent(text, offset) ||
               (after == '.' && g_ascii_isdigit(byte_at(text, offset + 1)));
    if (g_ascii_isdigit(after))
        return is_exponent(text, offset - 1) || is_exponent(text, offset - 2) ||
               (before == '.' && !g_ascii_isalpha(earlier) && (guchar)earlier < 0x80 &&
                earlier != '.') ||
               (before == '-' && !g_ascii_isalnum(earlier) && earlier != '-');
    const char *place = text->str + offset;
    return is_in_word(g_utf8_find_prev_char(text->str, place)) && is_in_word(place);
}

// Where `sought` ends if it stands at `offset` but for blanks, or else 0.
static size_t end_without_blanks(const GString *text, size_t offset, const GString *sought)
{
    for (size_t i = 0; i < sought->len; i++) {
        offset += i > 0 && byte_at(text, offset) == ' ';
        if (offset >= text->len || text->str[offset++] != sought->str[i])
            return 0;
    }
    return offset;
}

typedef enum {
    MATCH_WHOLE_WORDS,
    MATCH_ANYWHERE,
} TextMatch;

// Moves `start` past the first place from there on that has `sought`.
static bool find(const GString *text, size_t *start, const GString *sought, bool ignores_blanks,
                 TextMatch match)
{
    size_t known = ignores_blanks ? 1 : sought->len;
    for (const char *found;
         sought->len > 0 &&
         (found = memmem(text->str + *start, text->len - *start, sought->str, known));) {
        size_t offset = (size_t)(found - text->str);
        size_t end = ignores_blanks ? end_without_blanks(text, offset, sought) : offset + known;
        bool is_found =
            end > 0 && (match == MATCH_ANYWHERE || (!splits(text, offset) && !splits(text, end)));
        *start = is_found ? end : offset + 1;
        if (is_found)
            return true;
    }
    return sought->len == 0;
}

// The output keeps single blanks even where they do not count, since they part its words.
static size_t count_found(const CompareRules *rules, char *const *texts, Slice output,
                          TextMatch match)
{
    CompareRules for_output = *rules;
    for_output.whitespace =
        rules->whitespace >= WHITESPACE_COLLAPSE ? WHITESPACE_COLLAPSE : WHITESPACE_TRAILING;
    CompareRules for_texts = for_output;
    for_texts.skip_until = NULL;
    for_texts.ignore_lines = NULL;
    bool ignores_blanks = rules->whitespace == WHITESPACE_IGNORE;
    g_autoptr(GString) all = normalized(&for_output, output);
    size_t count = 0;
    for (size_t start = 0; texts[count]; count++) {
        g_autoptr(GString) sought = normalized(&for_texts, slice_of_string(texts[count]));
        if (ignores_blanks)
            g_string_replace(sought, " ", "", 0);
        if (!find(all, &start, sought, ignores_blanks, match))
            break;
    }
    return count;
}

size_t contains_count(const CompareRules *rules, char *const *texts, const Outcome *outcome)
{
    Slice printed = slice_of_bytes(outcome->raw_output ?: outcome->output);
    g_autoptr(GString) joined = g_string_new_len(printed.data, (gssize)printed.length);
    g_autoptr(GString) parted = g_string_new(NULL);
    size_t count, taken = 0;
    const Turn *turns = outcome_turns(outcome, &count);
    for (size_t i = 0; i < count && turns[i].output_offset < printed.length; i++) {
        size_t offset = turns[i].output_offset;
        if (offset <= taken || !splits(joined, offset))
            continue;
        g_string_append_c(
            g_string_append_len(parted, printed.data + taken, (gssize)(offset - taken)), '\n');
        taken = offset;
    }
    g_string_append_len(parted, printed.data + taken, (gssize)(printed.length - taken));
    return count_found(rules, texts, (Slice){parted->str, parted->len}, MATCH_WHOLE_WORDS);
}

bool contains_may_gain_by_parting(const CompareRules *rules, char *const *texts,
                                  const Outcome *outcome)
{
    return count_found(rules, texts, slice_of_bytes(outcome->output), MATCH_ANYWHERE) >
           contains_count(rules, texts, outcome);
}

// A prompt that ends in a dash lends it to the number after it.
bool contains_may_lose_by_parting(char *const *texts)
{
    while (*texts && !((*texts)[0] == '-' && g_ascii_isdigit((*texts)[1])))
        texts++;
    return *texts != NULL;
}
