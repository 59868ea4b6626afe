#include "host/dwarf/spelling.h"

#include "base/pattern.h"

#include <string.h>

// How far from its name a declaration is read, each way.
#define MAX_DECLARATION_BYTES 4096

#define GAP "(\\s|//.*|/\\*(?s:.*?)\\*/)"
#define TEXTS_INITIALIZER "^(\\[[^]]*\\]|=|" GAP ")*+(\\{" GAP "*+)++\\w{0,3}\""
#define SECOND_TEXT "(\\\\.|[^\"])*+\"" GAP "*+," GAP "*+\\w{0,3}\""
#define LINE_DIRECTIVE "^[ \\t]*(#|%:)[ \\t]*(line[ \\t]+\\w|[0-9]+[ \\t]+\")"

static bool matches(const char *source, const char *start, const char *end)
{
    g_autoptr(Pattern) pattern = pattern_new(source, PATTERN_ANYWHERE, NULL);
    return pattern_matches(pattern, (Slice){start, end - start});
}

static bool is_name_part(char letter)
{
    return g_ascii_isalnum(letter) || letter == '_';
}

static const char *find_word(Slice line, const char *word)
{
    const char *end = line.data + line.length;
    size_t length = strlen(word);
    for (const char *at = line.data; (at = memmem(at, end - at, word, length)); at++)
        if ((at == line.data || !is_name_part(at[-1])) &&
            (at + length == end || !is_name_part(at[length])))
            return at;
    return NULL;
}

Spelling spelling_of(Slice source, int line, const char *name)
{
    Slice rest = source, text = slice_of_string(NULL);
    while (line-- > 0 && slice_next_line(&rest, &text))
        continue;
    const char *word = find_word(text, name);
    if (!word)
        return (Spelling){0};

    const char *start = word;
    while (start > source.data && start[-1] != ';' && word - start < MAX_DECLARATION_BYTES)
        start--;
    const char *after = word + strlen(name);
    const char *end = after + MIN(source.data + source.length - after, MAX_DECLARATION_BYTES);
    return (Spelling){
        .starts_as_texts = matches(TEXTS_INITIALIZER, after, end),
        .lists_texts = matches(TEXTS_INITIALIZER SECOND_TEXT, after, end),
        .valued_alias = matches("^" GAP "*+[={]", after, end),
        .constant_alias = memmem(start, word - start, "const", strlen("const")) &&
                          !matches("^" GAP "*+\\[", after, end),
    };
}

bool spelling_renumbers_lines(const FileSet *sources)
{
    g_autoptr(Pattern) directive = pattern_new(LINE_DIRECTIVE, PATTERN_ANYWHERE, NULL);
    for (size_t i = 0; i < fileset_count(sources); i++) {
        Slice rest = slice_of_bytes(fileset_at(sources, i)->content), line;
        while (slice_next_line(&rest, &line))
            if (pattern_matches(directive, line))
                return true;
    }
    return false;
}
