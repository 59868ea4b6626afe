#include "host/dwarf/spelling.h"

enum {
    DECLARATION_TOKENS_MAX = 1000, // how far from its name a declaration is read, each way
};

// The first token on the line that is `name`, or -1.
static int find_name(const Code *code, int line, const char *name)
{
    Slice rest = code->text, text = rest;
    while (line-- > 0 && slice_next_line(&rest, &text))
        continue;
    for (int at = 0; at < code->count && code_at(code, at).text.data < rest.data; at++)
        if (code_at(code, at).text.data >= text.data && code_is(code, at, name))
            return at;
    return -1;
}

static bool is_string(const Code *code, int at)
{
    Token token = code_at(code, at);
    return token.kind == TOKEN_LITERAL && token.text.data[token.text.length - 1] == '"';
}

Spelling spelling_of(const Code *code, int line, const char *name)
{
    int word = find_name(code, line, name);
    if (word < 0)
        return (Spelling){0};
    bool is_constant = false;
    for (int at = word; at > word - DECLARATION_TOKENS_MAX && !code_is(code, at, ";"); at--)
        is_constant |= code_is(code, at, "const constexpr");

    int list = word + 1;
    while (code_is(code, list, "[ ="))
        list = MAX(list, code_at(code, list).partner) + 1;
    int first = list;
    while (code_is(code, first, "{"))
        first++;
    bool starts_as_texts = first > list && is_string(code, first);
    return (Spelling){
        .starts_as_texts = starts_as_texts,
        .lists_texts =
            starts_as_texts && code_is(code, first + 1, ",") && is_string(code, first + 2),
        .valued_alias = code_is(code, word + 1, "= {"),
        .constant_alias = is_constant && !code_is(code, word + 1, "["),
    };
}

bool spelling_renumbers_lines(const Code *code)
{
    for (guint i = 0; i < code->directives->len; i++) {
        Directive line = g_array_index(code->directives, Directive, i);
        if (line.first < line.last &&
            (code_is(code->directive_code, line.first, "line") ||
             (code_at(code->directive_code, line.first).kind == TOKEN_NUMBER &&
              is_string(code->directive_code, line.first + 1))))
            return true;
    }
    return false;
}
