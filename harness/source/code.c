#include "source/code.h"

#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

// The mark of each alternative is the letter of what it finds.
#define TOKENS "(*:c)(?:%s|\\\\\\r?\\n)|(*:d)(?:%s)|(*:l)(?:%s)|(*:n)" NUMBER
#define NUMBER "\\.?\\d(?:[eE][-+]|'(?=\\w)|[\\w.])*+"
#define MARKS_BY_KIND " wnlse"
#define TYPE_ARGUMENTS_TOKENS_MAX 64

typedef struct {
    pcre2_code *pattern;
    pcre2_match_data *match;
    pcre2_match_context *context;
    const char *templates;
} Tokenizer;

static Tokenizer tokenizer_for(const TokenPatterns *patterns)
{
    g_autofree char *text = g_strdup_printf(TOKENS, patterns->comment,
                                            patterns->directive ?: "(?!)", patterns->literal);
    int problem;
    size_t offset;
    pcre2_code *pattern = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, PCRE2_ANCHORED,
                                        &problem, &offset, NULL);
    g_assert(pattern);
    // The patterns never go back, so a long token needs no limit.
    pcre2_match_context *context = pcre2_match_context_create(NULL);
    pcre2_set_match_limit(context, G_MAXUINT32);
    return (Tokenizer){pattern, pcre2_match_data_create_from_pattern(pattern, NULL), context,
                       patterns->templates};
}

static void tokenizer_clear(Tokenizer *tokenizer)
{
    pcre2_code_free(tokenizer->pattern);
    pcre2_match_data_free(tokenizer->match);
    pcre2_match_context_free(tokenizer->context);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tokenizer, tokenizer_clear)

static bool is_at(Slice text, size_t index, const char *characters)
{
    return index < text.length && text.data[index] && strchr(characters, text.data[index]);
}

static size_t word_length(Slice text)
{
    size_t length = 0;
    while (length < text.length && (g_ascii_isalnum(text.data[length]) ||
                                    (guchar)text.data[length] >= 0x80 || is_at(text, length, "_$")))
        length++;
    return length;
}

static size_t sign_length(Slice text)
{
    if (slice_starts_with(text, "->"))
        return 2;
    if (!is_at(text, 0, "<>/*+-&|:") || text.length < 2 || text.data[1] != *text.data)
        return 1 + (is_at(text, 0, "<>/*+-&|:%^=!") && is_at(text, 1, "="));
    size_t length = 2 + slice_starts_with(text, ">>>");
    return length + (is_at(text, 0, "<>/*") && is_at(text, length, "="));
}

// Takes the next piece off the front of `rest`, and returns its mark; 0 if none is left.
static char take_piece(const Tokenizer *tokenizer, Slice *rest, Slice *piece)
{
    while (rest->length > 0 && *rest->data != '\n' && g_ascii_isspace(*rest->data))
        *rest = slice_from(*rest, 1);
    if (rest->length == 0)
        return 0;
    size_t word = word_length(*rest), length = word ?: sign_length(*rest);
    char mark = (char)(word ? 'w' : *rest->data == '\n' ? 'e' : 's');
    // Most tokens are words and signs, which are far quicker to see without the pattern.
    if ((is_at(*rest, 0, "/#%\\.0123456789") || is_at(*rest, word, "\"'")) &&
        pcre2_match(tokenizer->pattern, (PCRE2_SPTR)rest->data, rest->length, 0, 0,
                    tokenizer->match, tokenizer->context) >= 0) {
        length = pcre2_get_ovector_pointer(tokenizer->match)[1];
        mark = (char)*pcre2_get_mark(tokenizer->match);
    }
    *piece = (Slice){rest->data, length};
    *rest = slice_from(*rest, length);
    return mark;
}

// `open` is the innermost bracket that is not yet closed.
static void add_token(Code *code, TokenKind kind, Slice text, int *open)
{
    int index = code->count;
    if (kind == TOKEN_LINE_END && (!code->is_indented || *open >= 0 || index == 0 ||
                                   code_at(code, index - 1).kind == TOKEN_LINE_END))
        return;
    g_array_append_vals(code->tokens, &(Token){kind, text, index, *open}, 1);
    code->count++;
    Token *tokens = &g_array_index(code->tokens, Token, 0);
    if (kind == TOKEN_SIGN && code_is(code, index, "( [ {")) {
        *open = index;
    } else if (kind == TOKEN_SIGN && code_is(code, index, ") ] }") && *open >= 0) {
        tokens[index].partner = *open;
        tokens[*open].partner = index;
        *open = tokens[index].parent = tokens[*open].parent;
    }
}

// Takes the next field off the front of a template, and the text before it. `{{` starts none.
static bool take_field(Slice *rest, Slice *field)
{
    size_t at = 0, start = 0;
    for (int depth = 0; at < rest->length && (depth > 0 || start == 0); at++) {
        if (depth == 0 && slice_starts_with(slice_from(*rest, at), "{{"))
            at++;
        else if (rest->data[at] == '{' && depth++ == 0)
            start = at + 1;
        else
            depth -= depth > 0 && rest->data[at] == '}';
    }
    *field = (Slice){rest->data + start, at - start};
    *rest = slice_from(*rest, at);
    return start > 0;
}

static bool is_template(const Tokenizer *tokenizer, Slice literal)
{
    for (size_t i = 0; tokenizer->templates && g_ascii_isalpha(literal.data[i]); i++)
        if (strchr(tokenizer->templates, literal.data[i]))
            return true;
    return false;
}

static void add_tokens(Code *code, const Tokenizer *tokenizer, const Tokenizer *for_directives,
                       Slice rest)
{
    int open = -1;
    Slice piece;
    for (char mark; (mark = take_piece(tokenizer, &rest, &piece));) {
        if (mark != 'c' && mark != 'd')
            add_token(code, (TokenKind)(strchr(MARKS_BY_KIND, mark) - MARKS_BY_KIND), piece, &open);
        if (mark == 'l' && is_template(tokenizer, piece))
            for (Slice field; take_field(&piece, &field);)
                add_tokens(code->directive_code, for_directives, NULL, field);
        if (mark != 'd' || !for_directives)
            continue;
        Directive directive = {code->count, code->directive_code->count, 0};
        Slice line = slice_from(piece, *piece.data == '#' ? 1 : strlen("%:"));
        add_tokens(code->directive_code, for_directives, NULL, line);
        directive.last = code->directive_code->count - 1;
        g_array_append_val(code->directives, directive);
    }
    add_token(code, TOKEN_LINE_END, slice_from(rest, rest.length), &open);
}

static Code *code_new(Slice text, bool is_indented, Code *directive_code)
{
    Code code = {text,
                 is_indented,
                 g_array_new(FALSE, FALSE, sizeof(Token)),
                 0,
                 g_array_new(FALSE, FALSE, sizeof(Directive)),
                 directive_code};
    return g_memdup2(&code, sizeof code);
}

Code *code_read(Slice text, const TokenPatterns *patterns)
{
    TokenPatterns within_directives = {patterns->comment, patterns->literal, NULL, false, NULL};
    g_auto(Tokenizer) outer = tokenizer_for(patterns), inner = tokenizer_for(&within_directives);
    Code *code = code_new(text, patterns->is_indented, code_new(text, false, NULL));
    add_tokens(code, &outer, &inner, text);
    return code;
}

void code_free(Code *code)
{
    if (!code)
        return;
    code_free(code->directive_code);
    g_array_unref(code->tokens);
    g_array_unref(code->directives);
    g_free(code);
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
    if (text.length == 0 || !strchr(choices, *text.data))
        return false;
    for (const char *choice = choices; *choice;) {
        size_t length = strcspn(choice, " ");
        if (slice_equal(text, (Slice){choice, length}))
            return true;
        choice += length + (choice[length] == ' ');
    }
    return false;
}

bool code_matches(const Code *code, int index, const char *const *run)
{
    for (; *run; run++, index++)
        if (**run ? !code_is(code, index, *run) : code_at(code, index).kind == TOKEN_NONE)
            return false;
    return true;
}

int code_find(const Code *code, int from, const char *const *run)
{
    for (int index = from; index < code->count; index++)
        if (code_matches(code, index, run))
            return index;
    return -1;
}

bool code_has(const Code *code, const char *const *run)
{
    return code_find(code, 0, run) >= 0 || code_find(code->directive_code, 0, run) >= 0;
}

Slice code_between(const Code *code, int first, int last)
{
    Slice start = code_at(code, first).text, end = code_at(code, last).text;
    return (Slice){start.data, end.data + end.length - start.data};
}

Slice code_quoted(const Code *code, int index)
{
    Token token = code_at(code, index);
    Slice text =
        token.kind == TOKEN_LITERAL ? token.text : slice_from(token.text, token.text.length);
    while (text.length > 0 && *text.data != '"' && *text.data != '\'')
        text = slice_from(text, 1);
    bool is_triple = text.length >= 6 && text.data[1] == *text.data && text.data[2] == *text.data;
    size_t marks = is_triple ? 3 : MIN(text.length / 2, 1);
    return (Slice){text.data + marks, text.length - 2 * marks};
}

size_t code_offset(const Code *code, int index)
{
    return code_at(code, index).text.data - code->text.data;
}

size_t code_column(const Code *code, int index)
{
    const char *start = code_at(code, index).text.data, *at = start;
    while (at > code->text.data && at[-1] != '\n')
        at--;
    return start - at;
}

int code_type_arguments_end(const Code *code, int index)
{
    if (code->is_indented || !code_is(code, index, "<"))
        return -1;
    for (int at = index, depth = 0; at < index + TYPE_ARGUMENTS_TOKENS_MAX; at++) {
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
    return -1;
}
