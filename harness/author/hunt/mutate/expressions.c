// Changes within an expression: operators, constants, calls and parts of conditions.
#include "author/hunt/mutate/operators.h"

#include <inttypes.h>
#include <string.h>

#define CONNECTIVES "&& || and or"
#define OPERAND_BOUNDS                                                                             \
    CONNECTIVES " ( ) [ ] { } , ; ? : \n = += -= := -> return if elif else while for assert "      \
                "lambda"
#define WORDS_BEFORE_OPERANDS                                                                      \
    "return case else in is and or not if elif while yield import operator const void char short " \
    "int long float double bool unsigned auto FILE"

// Calls that are easily forgotten, and without which the code still has the right type.
#define FORGETTABLE_FUNCTIONS "toupper tolower abs labs fabs round floor ceil sorted reversed"
#define FORGETTABLE_METHODS "upper lower strip rstrip lstrip toUpperCase toLowerCase trim"

typedef struct {
    const char *tokens, *replacement;
} Substitution;

static const Substitution binary_operators[] = {
    {"<", "<="},     {"<=", "<"},  {">", ">="},   {">=", ">"},   {"==", "!="},      {"!=", "=="},
    {"&&", "||"},    {"||", "&&"}, {"and", "or"}, {"or", "and"}, {"+", "-"},        {"-", "+"},
    {"* % //", "/"}, {"/", "*"},   {"+=", "-="},  {"-=", "+="},  {"+= *= /=", "="},
};

static const Substitution other_tokens[] = {
    {"true", "false"},     {"false", "true"},
    {"True", "False"},     {"False", "True"},
    {"++", "--"},          {"--", "++"},
    {"min", "max"},        {"max", "min"},
    {"any", "all"},        {"all", "any"},
    {"break", "continue"}, {"continue", "break"},
    {"! not", ""},         {"equalsIgnoreCase", "equals"},
};

static void replace(GArray *mutations, const Code *code, int first, int last, const char *text)
{
    mutations_add(mutations, MUTATION_CHANGED, code_between(code, first, last), text);
}

static void substitute(GArray *mutations, const Code *code, int index, const Substitution *table,
                       size_t rows)
{
    for (size_t i = 0; i < rows; i++)
        if (code_is(code, index, table[i].tokens))
            replace(mutations, code, index, index, table[i].replacement);
}

static bool touches_next(const Code *code, int index)
{
    Slice text = code_at(code, index).text;
    return text.data + text.length == code_at(code, index + 1).text.data;
}

static bool is_string(const Code *code, int index)
{
    Token token = code_at(code, index);
    return token.kind == TOKEN_LITERAL && (code->is_indented || *token.text.data != '\'');
}

static bool closes_type_arguments(const Code *code, int index)
{
    int open = index - 1;
    while (code_at(code, open).kind != TOKEN_NONE && !code_is(code, open, "< ; { }"))
        open--;
    return code_type_arguments_end(code, open) == index;
}

// The same signs also make pointers, negative numbers and types, and join strings.
static bool is_binary(const Code *code, int index)
{
    TokenKind left = code_at(code, index - 1).kind;
    bool follows_value = left == TOKEN_WORD ? !code_is(code, index - 1, WORDS_BEFORE_OPERANDS)
                                            : left == TOKEN_NUMBER || left == TOKEN_LITERAL ||
                                                  code_is(code, index - 1, ") ] } ++ --");
    if (code_is(code, index, "* &&") && touches_next(code, index - 1) != touches_next(code, index))
        return false;
    if (code_is(code, index, "+ * %") && (is_string(code, index - 1) || is_string(code, index + 1)))
        return false;
    return follows_value && code_type_arguments_end(code, index) < 0 &&
           !(code_is(code, index, ">") && closes_type_arguments(code, index));
}

// The far end of the operand that lies in this direction, 1 or -1, from a connective.
static int operand_end(const Code *code, int connective, int direction)
{
    int end = connective;
    for (;;) {
        Token next = code_at(code, end + direction);
        bool opens_group = (next.partner - (end + direction)) * direction > 0;
        if (!opens_group &&
            (next.text.length == 0 || code_is(code, end + direction, OPERAND_BOUNDS)))
            return end;
        end = next.partner;
    }
}

static void drop_operands(GArray *mutations, const Code *code, int index)
{
    int first = operand_end(code, index, -1), last = operand_end(code, index, 1);
    if (first == index || last == index)
        return;
    Slice both = code_between(code, first, last);
    Slice left = code_between(code, first, index - 1), right = code_between(code, index + 1, last);
    g_autofree char *only_left = g_strndup(left.data, left.length);
    g_autofree char *only_right = g_strndup(right.data, right.length);
    mutations_add(mutations, MUTATION_CHANGED, both, only_left);
    // Otherwise the connective before has dropped that one.
    if (!code_is(code, first - 1, CONNECTIVES))
        mutations_add(mutations, MUTATION_CHANGED, both, only_right);
}

static void miscount(GArray *mutations, const Code *code, int index)
{
    Slice number = code_at(code, index).text;
    Slice whole = {number.data, 0};
    while (whole.length < number.length && g_ascii_isdigit(number.data[whole.length]))
        whole.length++;
    g_autofree char *digits = g_strndup(whole.data, whole.length);
    bool has_base = *digits == '0' && number.length > 1 && number.data[1] != '.';
    gint64 value;
    if (has_base || !g_ascii_string_to_signed(digits, 10, 0, G_MAXINT64 - 1, &value, NULL))
        return;
    for (int64_t near = value + 1; near >= MAX(value - 1, 0); near -= 2) {
        g_autofree char *text = g_strdup_printf("%" PRId64, near);
        mutations_add(mutations, MUTATION_CHANGED, whole, text);
    }
}

// The last letter of its first word, where an escape, a conversion or a field is no word.
#define TYPO                                                                                       \
    "\\A\\w*(['\"])(?:([^\\\\'\"\\s\\x80-\\xff])\\1\\z|(?s:.*?)(?<![\\w\\\\%{.])[A-Za-z]+([A-Za-"  \
    "z])\\b)"

static void mistype(GArray *mutations, const Code *code, int index)
{
    Slice literal = code_at(code, index).text;
    g_autoptr(GRegex) typo = g_regex_new(TYPO, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(typo, literal.data, (gssize)literal.length, 0, 0, &match, NULL))
        return;
    int offset;
    g_match_info_fetch_pos(match, g_match_info_get_match_count(match) - 1, &offset, NULL);
    char right = literal.data[offset];
    char wrong[] = {(char)(strchr("zZ9!&[~", right) ? right - 1 : right + 1), '\0'};
    mutations_add(mutations, MUTATION_CHANGED, (Slice){literal.data + offset, 1},
                  right == '!' ? "." : wrong);
}

static void forget_call(GArray *mutations, const Code *code, int name)
{
    if (code_is(code, name, FORGETTABLE_METHODS) && code_is(code, name - 1, ".") &&
        code_is(code, name + 2, ")")) {
        replace(mutations, code, name - 1, name + 2, "");
    } else if (code_is(code, name, FORGETTABLE_FUNCTIONS " " FORGETTABLE_METHODS)) {
        int first = code_is(code, name - 1, ". ::") && code_at(code, name - 2).kind == TOKEN_WORD
                        ? name - 2
                        : name;
        replace(mutations, code, first, name, "");
    }
}

static bool is_docstring(const Code *code, int index)
{
    return code->is_indented && (index == 0 || code_is(code, index - 1, "\n"));
}

void mutate_expression(GArray *mutations, const Code *code, int index)
{
    TokenKind kind = code_at(code, index).kind;
    if (code_is(code, index - 1, "case"))
        return;
    if (kind == TOKEN_NUMBER)
        miscount(mutations, code, index);
    if (kind == TOKEN_LITERAL && !is_docstring(code, index))
        mistype(mutations, code, index);
    if (kind == TOKEN_WORD && code_is(code, index + 1, "("))
        forget_call(mutations, code, index);
    substitute(mutations, code, index, other_tokens, G_N_ELEMENTS(other_tokens));
    if (!is_binary(code, index))
        return;
    substitute(mutations, code, index, binary_operators, G_N_ELEMENTS(binary_operators));
    if (code_is(code, index, CONNECTIVES))
        drop_operands(mutations, code, index);
}
