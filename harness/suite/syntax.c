#include "suite/syntax.h"

#define QUOTE_IT "put the text in 'single quotes'"
#define ALIGN_IT "line it up with its neighbours, and put quotes around the whole of a text"
#define MISPLACED_COLON "mapping values are not allowed"

// By the start of libyaml's own words.
static const struct {
    const char *problem, *message;
} translations[] = {
    {MISPLACED_COLON,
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

#define NO_BREAK_SPACE "\u00a0"
#define RETYPE_IT "this is a no-break space, as in text from a web page; type an ordinary one"

// What editors and web pages leave in a line. libyaml stumbles over these without naming them.
static const struct {
    const char *sign;
    bool starts_line; // after any spaces
    const char *message;
} leftovers[] = {
    {"\t", true, "this line is indented with a tab; YAML needs spaces"},
    {"```", true, "this line is a Markdown fence; remove it"},
    {NO_BREAK_SPACE, true, RETYPE_IT},
    {"-" NO_BREAK_SPACE, true, RETYPE_IT},
    {":" NO_BREAK_SPACE, false, RETYPE_IT},
};

// Looks at the line of `offset`, and moves that to what it finds.
static const char *find_leftover(Slice text, size_t *offset)
{
    const char *newline = memrchr(text.data, '\n', *offset), *end = text.data + text.length;
    const char *start = newline ? newline + 1 : text.data;
    while (start < end && *start == ' ')
        start++;
    Slice rest = {start, end - start}, line = rest;
    slice_next_line(&rest, &line);
    for (size_t i = 0; i < G_N_ELEMENTS(leftovers); i++) {
        const char *sign = leftovers[i].sign;
        const char *found = memmem(line.data, line.length, sign, strlen(sign));
        if (found && (found == start || !leftovers[i].starts_line)) {
            *offset = found - text.data + strspn(sign, "-:");
            return leftovers[i].message;
        }
    }
    return NULL;
}

// After a colon and a no-break space, a key is read as a text that runs on into the next line.
static const char *find_leftover_above(Slice text, size_t *offset)
{
    const char *newline = memrchr(text.data, '\n', *offset);
    size_t above = newline ? newline - text.data : 0;
    while (above > 0 && g_ascii_isspace(text.data[above]))
        above--;
    const char *message = find_leftover(text, &above);
    if (message)
        *offset = above;
    return message;
}

// Whether libyaml notices this mistake only some way past it.
static bool is_noticed_late(const char *problem)
{
    return strstr(problem, "expected ',' or") || strstr(problem, "expected ':'") ||
           strstr(problem, "end of stream");
}

static size_t offset_of_mistake(Slice text, const yaml_parser_t *parser)
{
    if (parser->error == YAML_READER_ERROR)
        return parser->problem_offset;
    yaml_mark_t mark =
        is_noticed_late(parser->problem) ? parser->context_mark : parser->problem_mark;
    glong characters = MIN((glong)mark.index, g_utf8_strlen(text.data, (gssize)text.length));
    return g_utf8_offset_to_pointer(text.data, characters) - text.data;
}

bool syntax_fail(const Document *document, const yaml_parser_t *parser, GError **error)
{
    if (parser->error == YAML_MEMORY_ERROR)
        return fail(error, FAULT_HOST, "out of memory while reading %s", document->path);

    Slice text = document->text;
    size_t offset = offset_of_mistake(text, parser);
    const char *message = find_leftover(text, &offset);
    if (!message && g_str_has_prefix(parser->problem, MISPLACED_COLON))
        message = find_leftover_above(text, &offset);
    if (!message && offset < text.length && text.data[offset] == '\t')
        message = "YAML allows no tab here; use spaces";
    for (size_t i = 0; !message && i < G_N_ELEMENTS(translations); i++)
        if (g_str_has_prefix(parser->problem, translations[i].problem))
            message = translations[i].message;

    Place place = place_of_offset(document->path, text, offset);
    if (message)
        return fail_at(error, place, "%s", message);
    return fail_at(error, place, "this is not valid YAML (%s); if it is text, put it in quotes",
                   parser->problem);
}
