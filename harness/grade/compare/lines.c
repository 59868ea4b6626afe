#include "grade/compare/lines.h"

#include "base/lists.h"

Slice line_content(Line line)
{
    size_t length = line.length;
    if (length > 0 && line.data[length - 1] == '\n') {
        length--;
        length -= length > 0 && line.data[length - 1] == '\r';
    }
    return (Slice){line.data, length};
}

Slice line_ending(Line line)
{
    size_t content_length = line_content(line).length;
    return (Slice){line.data + content_length, line.length - content_length};
}

bool line_take(Slice *rest, Line *line)
{
    Slice taken;
    if (!slice_next_line(rest, &taken))
        return false;
    *line = (Line){taken.data, (uint32_t)(rest->data - taken.data), line->number + 1};
    return true;
}

bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

Slice trim_end(Slice text)
{
    while (text.length > 0 &&
           (is_blank(text.data[text.length - 1]) || text.data[text.length - 1] == '\r'))
        text.length--;
    return text;
}

// Appends the character at `at` in lower case, and returns how many bytes it took.
static size_t append_folded(GString *key, const char *at, size_t available)
{
    gunichar character = (guchar)*at < 0x80 ? 0 : g_utf8_get_char_validated(at, (gssize)available);
    if (character == 0 || !g_unichar_validate(character)) {
        g_string_append_c(key, g_ascii_tolower(*at));
        return 1;
    }
    // By way of the capital, σ and ς meet. Turkish ı and İ are letters of their own, not i.
    gunichar folded = g_unichar_tolower(g_unichar_toupper(character));
    g_string_append_unichar(key, folded < 0x80 ? character : folded);
    return (size_t)(g_utf8_next_char(at) - at);
}

void line_normalize(const CompareRules *rules, Slice content, GString *key, uint32_t *origins)
{
    if (rules->whitespace != WHITESPACE_EXACT)
        content = trim_end(content);
    bool collapses = rules->whitespace == WHITESPACE_COLLAPSE;
    bool drops_blanks = collapses || rules->whitespace == WHITESPACE_IGNORE;

    for (size_t at = 0; at < content.length;) {
        uint32_t origin = (uint32_t)at;
        size_t length_before = key->len;
        if (drops_blanks && is_blank(content.data[at])) {
            if (collapses && at > 0 && !is_blank(content.data[at - 1]))
                g_string_append_c(key, ' ');
            at++;
        } else if (rules->ignore_letter_case) {
            at += append_folded(key, content.data + at, content.length - at);
        } else {
            g_string_append_c(key, content.data[at]);
            at++;
        }
        for (size_t i = length_before; origins && i < key->len; i++)
            origins[i] = origin;
    }
}

static bool search(LineReader *reader, const Pattern *pattern, Line line)
{
    bool had_given_up = reader->effort->gave_up;
    bool found = pattern_search(pattern, line_content(line), reader->effort);
    if (reader->effort->gave_up && !had_given_up)
        reader->gave_up_at = line.number;
    return found;
}

static void skip_to_start(LineReader *reader)
{
    Slice rest = reader->rest;
    for (Line line = NO_LINE; line_take(&rest, &line);) {
        if (search(reader, reader->rules->skip_until, line)) {
            reader->start = line;
            reader->rest = (Slice){line.data, line.length + rest.length};
            reader->last_taken.number = line.number - 1;
            return;
        }
    }
}

LineReader *line_reader_new(const CompareRules *rules, Slice text, PatternEffort *effort)
{
    LineReader *reader = g_new(LineReader, 1);
    *reader = (LineReader){
        .line = NO_LINE,
        .start = NO_LINE,
        .rules = rules,
        .effort = effort,
        .rest = text,
        .text_buffer = g_string_new(NULL),
        .key_buffer = g_string_new(NULL),
    };
    if (rules->skip_until)
        skip_to_start(reader);
    return reader;
}

void line_reader_free(LineReader *reader)
{
    g_string_free(reader->text_buffer, TRUE);
    g_string_free(reader->key_buffer, TRUE);
    g_free(reader);
}

static Slice replaced_content(LineReader *reader)
{
    Slice content = line_content(reader->line);
    const GPtrArray *replacements = reader->rules->replace;
    if (!replacements || reader->effort->gave_up)
        return content;
    GString *text = g_string_truncate(reader->text_buffer, 0);
    g_string_append_len(text, content.data, (gssize)content.length);
    FOR_EACH (const Replacement *, replacement, replacements)
        pattern_replace(replacement->pattern, replacement->with, text, reader->effort);
    if (reader->effort->gave_up)
        reader->gave_up_at = reader->line.number;
    return (Slice){text->str, text->len};
}

static Slice current_key(LineReader *reader)
{
    const CompareRules *rules = reader->rules;
    if (rules->whitespace == WHITESPACE_TRAILING && !rules->ignore_letter_case)
        return trim_end(reader->text);

    GString *key = g_string_truncate(reader->key_buffer, 0);
    line_normalize(rules, reader->text, key, NULL);
    if (rules->whitespace == WHITESPACE_EXACT) {
        size_t ending_length = line_ending(reader->line).length;
        if (ending_length == 2)
            g_string_append_c(key, '\r');
        if (ending_length > 0 || reader->assume_line_ended)
            g_string_append_c(key, '\n');
    }
    return (Slice){key->str, key->len};
}

void line_reader_revisit(LineReader *reader, Line line)
{
    reader->line = line;
    reader->text = replaced_content(reader);
    reader->key = current_key(reader);
}

static bool is_ignored(LineReader *reader, Line line)
{
    const GPtrArray *patterns = reader->rules->ignore_lines;
    for (guint i = 0; patterns && i < patterns->len; i++) {
        if (search(reader, patterns->pdata[i], line))
            return true;
    }
    return false;
}

bool line_reader_next(LineReader *reader)
{
    while (line_take(&reader->rest, &reader->last_taken)) {
        if (is_ignored(reader, reader->last_taken))
            continue;
        line_reader_revisit(reader, reader->last_taken);
        if (!reader->rules->ignore_blank_lines || trim_end(reader->text).length > 0)
            return true;
    }
    reader->line = NO_LINE;
    reader->text = reader->key = slice_of_string("");
    return false;
}
