#include "suite/syntax.h"

#define QUOTE_IT "put the text in 'single quotes'"
#define ALIGN_IT "line it up with its neighbours, and put quotes around the whole of a text"

// By the start of libyaml's own words.
static const struct {
    const char *problem, *message;
} translations[] = {
    {"mapping values are not allowed",
     "a colon here starts a key where none can be; check the indentation, or " QUOTE_IT},
    {"block sequence entries are not allowed", "a dash here starts a list; " QUOTE_IT},
    {"could not find expected ':'", "this is not of the form `key: value`; put a colon and a space "
                                    "after a key, and indent the lines of a text"},
    {"did not find expected key", "this does not continue what stands above it; " ALIGN_IT},
    {"did not find expected '-'", "this does not continue the list above it; " ALIGN_IT},
    {"did not find expected <document start>", "this is outside the suite; " ALIGN_IT},
    {"did not find expected ',' or ']'", "this [ is not closed; close it, or " QUOTE_IT},
    {"did not find expected ',' or '}'", "this { is not closed; close it, or " QUOTE_IT},
    {"did not find expected alphabetic", "a bare text cannot start with * or &; " QUOTE_IT},
    {"did not find expected comment or line break",
     "text follows a | or > on its line; start the text on the next line, or " QUOTE_IT},
    {"found character that cannot start", "a bare text cannot start like this; " QUOTE_IT},
    {"found unknown escape", "a backslash starts an escape within \"…\"; double it, or " QUOTE_IT},
    {"found unexpected end of stream", "this quote is not closed; close it"},
    {"control characters", "YAML allows no control character; write it as \\x1b within \"…\""},
};

// What is wrong with the blanks that start the line of `offset`, which is moved to the culprit.
static const char *indentation_mistake(Slice text, size_t *offset)
{
    const char *newline = memrchr(text.data, '\n', *offset);
    size_t at = newline ? (size_t)(newline + 1 - text.data) : 0;
    while (at < text.length && text.data[at] == ' ')
        at++;
    gunichar first = at < text.length ? g_utf8_get_char(text.data + at) : 0;
    if (first != '\t' && g_unichar_type(first) != G_UNICODE_SPACE_SEPARATOR)
        return NULL;
    *offset = at;
    return first == '\t' ? "this line is indented with a tab; YAML needs spaces"
                         : "this line is indented with a no-break space; use ordinary spaces";
}

// Whether libyaml notices this mistake only some way past it.
static bool is_noticed_late(const char *problem)
{
    return strstr(problem, "expected ',' or") || strstr(problem, "expected ':'") ||
           strstr(problem, "end of stream");
}

bool syntax_fail(const Document *document, const yaml_parser_t *parser, size_t offset,
                 GError **error)
{
    if (parser->error == YAML_MEMORY_ERROR)
        return fail(error, FAULT_HOST, "out of memory while reading %s", document->path);

    Slice text = document->text;
    const char *message = NULL;
    if (parser->error == YAML_READER_ERROR)
        offset = parser->problem_offset;
    else if (offset < text.length && text.data[offset] == '\t')
        message = "YAML allows no tab here; use spaces";
    else
        message = indentation_mistake(text, &offset);

    Place place = place_of_offset(document->path, text, offset);
    if (!message && is_noticed_late(parser->problem)) {
        place.line = parser->context_mark.line + 1;
        place.column = parser->context_mark.column + 1;
    }
    for (size_t i = 0; !message && i < G_N_ELEMENTS(translations); i++)
        if (g_str_has_prefix(parser->problem, translations[i].problem))
            message = translations[i].message;
    if (message)
        return fail_at(error, place, "%s", message);
    return fail_at(error, place, "this is not valid YAML (%s); if it is text, put it in quotes",
                   parser->problem);
}
