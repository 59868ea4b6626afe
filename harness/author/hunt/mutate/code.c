#include "author/hunt/mutate/code.h"

#include "source/source.h"

#include <string.h>

// Group 1 is what is skipped, and the others are in the order of TokenKind.
#define TOKENS(skipped, word, literal, line_end)                                                   \
    "(" skipped ")|(" word ")|(\\.?\\d(?:[eE][-+]|'(?=\\d)|[\\w.])*+)|(" literal ")|(" SIGN        \
    ")|(" line_end ")"
#define WORD "[A-Za-z_$\\x80-\\xff][\\w$\\x80-\\xff]*+"
#define SIGN "<<=?|>>>?=?|->|::|\\+\\+|--|&&|\\|\\||//=?|\\*\\*=?|[-+*/%&|^<>=!:]=|\\S"
#define QUOTED(quote) quote "(?:(?!" quote ")[^\\\\]|\\\\[\\s\\S])*+" quote

#define BRACED_SKIPPED                                                                             \
    "//.*|/\\*[\\s\\S]*?\\*/|#[ \\t]*define[ \\t]+\\w+[ \\t]+(?=[\\d.]+\\s*(?:$|/[/*]))|"          \
    "#(?:\\\\\\r?\\n|.)*+"
#define BRACED_LITERAL "R\"\\([\\s\\S]*?\\)\"|" QUOTED("\"\"\"") "|" QUOTED("\"") "|" QUOTED("'")
#define BRACED_TOKENS TOKENS(BRACED_SKIPPED, "(?!R\")" WORD, BRACED_LITERAL, "(?!)")

#define PYTHON_PREFIX "[rbfuRBFU]{0,2}"
#define PYTHON_LITERAL                                                                             \
    PYTHON_PREFIX "(?:" QUOTED("\"\"\"") "|" QUOTED("'''") "|" QUOTED("\"") "|" QUOTED("'") ")"
#define PYTHON_TOKENS                                                                              \
    TOKENS("#.*|\\\\\\r?\\n", "(?!" PYTHON_PREFIX "['\"])" WORD, PYTHON_LITERAL, "\\n")

// `open` is the innermost bracket that is not yet closed.
static void add_token(Code *code, TokenKind kind, Slice text, int *open)
{
    int index = code->count;
    bool ends_nothing = *open >= 0 || index == 0 || code_at(code, index - 1).kind == TOKEN_LINE_END;
    if (kind == TOKEN_LINE_END && ends_nothing)
        return;
    g_array_append_vals(code->tokens, &(Token){kind, text, index, *open}, 1);
    code->count++;
    Token *tokens = &g_array_index(code->tokens, Token, 0);
    if (code_is(code, index, "( [ {")) {
        *open = index;
    } else if (code_is(code, index, ") ] }") && *open >= 0) {
        tokens[index].partner = *open;
        tokens[*open].partner = index;
        *open = tokens[index].parent = tokens[*open].parent;
    }
}

Code code_read(const File *file, const Language *language)
{
    Code code = {file, language, language == &LANGUAGE_PYTHON, source_bytes(file),
                 .tokens = g_array_new(FALSE, FALSE, sizeof(Token))};
    g_autoptr(GRegex) regex =
        g_regex_new(code.is_python ? PYTHON_TOKENS : BRACED_TOKENS,
                    G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_NEWLINE_LF, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(regex, code.text.data, (gssize)code.text.length, 0, 0, &match, NULL);
    int open = -1;
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int group = g_match_info_get_match_count(match) - 1, start, end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        if (group > 1)
            add_token(&code, group - 1, (Slice){code.text.data + start, end - start}, &open);
    }
    // The pattern cannot say this: GLib reads the byte after an empty match, even past the text.
    if (code.is_python)
        add_token(&code, TOKEN_LINE_END, slice_from(code.text, code.text.length), &open);
    return code;
}

void code_clear(Code *code)
{
    g_array_unref(code->tokens);
}

Token code_at(const Code *code, int index)
{
    if (index < 0 || index >= code->count)
        return (Token){TOKEN_NONE, {code->text.data, 0}, index, -1};
    return g_array_index(code->tokens, Token, index);
}

bool code_is(const Code *code, int index, const char *choices)
{
    Slice text = code_at(code, index).text;
    for (const char *choice = choices; *choice;) {
        size_t length = strcspn(choice, " ");
        if (slice_equal(text, (Slice){choice, length}))
            return true;
        choice += length + (choice[length] == ' ');
    }
    return false;
}

Slice code_between(const Code *code, int first, int last)
{
    Slice start = code_at(code, first).text, end = code_at(code, last).text;
    return (Slice){start.data, end.data + end.length - start.data};
}

int code_type_arguments_end(const Code *code, int index)
{
    if (code->is_python || !code_is(code, index, "<"))
        return -1;
    for (int at = index, depth = 0;; at++) {
        Token token = code_at(code, at);
        if (code_is(code, at, "> >> >>>"))
            depth -= (int)token.text.length;
        else if (code_is(code, at, "<"))
            depth++;
        else if (token.kind != TOKEN_WORD && token.kind != TOKEN_NUMBER &&
                 !code_is(code, at, ":: . , * & ? [ ]"))
            return -1;
        if (depth <= 0)
            return at;
    }
}
