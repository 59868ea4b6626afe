// What C, C++ and Java have in common. Their functions and types are found by what stands before an
// opening brace, and not within the bodies of functions.
#include "source/grammar.h"

#define TYPE_KEYWORDS "class struct union enum interface"
#define NOT_FUNCTIONS "__attribute__ __declspec alignas decltype noexcept throw requires"
#define BEFORE_VALUES                                                                              \
    "return else do case throw new delete sizeof assert yield co_return co_yield co_await and or " \
    "not goto using"

#define BEFORE_TYPES "public private protected static final extends implements instanceof"

enum {
    DECLARATION_TOKENS_MAX = 64, // that are looked back on
};

// What a declaration has shown so far. Names are indexes of tokens, or -1.
typedef struct {
    int type, function;
    bool is_scope;         // a namespace, whose braces hold more declarations
    bool has_value;        // what follows an `=` defines nothing
    bool has_initializers; // those of a constructor, after its `:`
} Heading;

static const Heading no_heading = {-1, -1, false, false, false};

static bool is_annotation(const Code *code, int name)
{
    while (code_is(code, name - 1, "."))
        name -= 2;
    return code_is(code, name - 1, "@");
}

static void read_heading(const Code *code, int at, Heading *heading)
{
    bool is_word = code_at(code, at).kind == TOKEN_WORD;
    bool is_operator = code_is(code, heading->function, "operator");
    if (heading->has_value || heading->has_initializers)
        return;
    if (code_is(code, at, TYPE_KEYWORDS) ||
        code_matches(code, at, TOKEN_RUN("record", "", "( <"))) {
        if (code_at(code, at + 1).kind == TOKEN_WORD && !code_is(code, at - 1, "."))
            *heading = (Heading){.type = at + 1, .function = -1};
    } else if (code_is(code, at, "operator") ||
               (is_word && code_is(code, at + 1, "(") && at != heading->type && !is_operator &&
                !code_is(code, at, NOT_FUNCTIONS) && !is_annotation(code, at))) {
        heading->function = at;
    } else if (code_is(code, at, "namespace") ||
               code_matches(code, at, TOKEN_RUN("extern", "", "{"))) {
        heading->is_scope = true;
    } else {
        heading->has_value = code_is(code, at, "=") && !is_operator;
        heading->has_initializers = code_is(code, at, ":") && heading->function >= 0;
    }
}

// The last token that belongs to the one at `at`. What is never closed runs to the end.
static int end_of(const Code *code, int at)
{
    int partner = code_at(code, at).partner;
    return partner == at && code_is(code, at, "{") ? code->count - 1 : MAX(at, partner);
}

void source_add_braced_definitions(Source *source)
{
    const Code *code = source->code;
    Heading heading = no_heading;
    int parent = -1;
    for (int at = 0; at < code->count; at++) {
        while (parent >= 0 && source_definition(source, parent)->last < at)
            parent = source_definition(source, parent)->parent;
        bool opens_body = code_is(code, at, "{") && !heading.has_value &&
                          !(heading.has_initializers && !code_is(code, at - 1, ") }"));
        bool is_type = heading.function < 0 && heading.type >= 0;
        if (code_matches(code, at, TOKEN_RUN("template", "<"))) {
            while (at + 1 < code->count && !code_is(code, at, "> >>"))
                at++;
        } else if (code_is(code, at, "; }")) {
            heading = no_heading;
        } else if (!opens_body) {
            read_heading(code, at, &heading);
            at = end_of(code, at);
        } else {
            Definition found = {is_type ? heading.type : heading.function, at, end_of(code, at),
                                parent, is_type};
            if (found.name >= 0)
                g_array_append_val(source->definitions, found);
            parent = is_type ? (int)source->definitions->len - 1 : parent;
            at = is_type || heading.is_scope ? at : found.last;
            heading = no_heading;
        }
    }
}

Answer braced_is_loop(const Code *code, int token)
{
    bool never_repeats = code_matches(code, token, TOKEN_RUN("while", "(", "0 false", ")"));
    return code_is(code, token, "for while") && !never_repeats ? ANSWER_YES : ANSWER_NO;
}

static bool is_type_name(const Code *code, int at)
{
    return code_at(code, at).kind == TOKEN_WORD && !code_is(code, at, BEFORE_VALUES);
}

static bool is_in_function(const Source *source, int token)
{
    const Definition *around = source_definition(source, source_definition_around(source, token));
    return around && !around->is_type;
}

// Whether the word follows a type as in `vector<int> word(9)`, or a declaration as in
// `int a(1), word(9)`, in a statement of its own.
static bool follows_in_declaration(const Code *code, int token)
{
    if (!code_is(code, token - 1, "> >> ,") || !code_is(code, code_at(code, token).parent, "{"))
        return false;
    for (int at = token - 2; at > token - DECLARATION_TOKENS_MAX && !code_is(code, at, "; { }");
         at--) {
        at = code_is(code, at, ") ]") ? MIN(at, code_at(code, at).partner) : at;
        bool starts_type = code_is(code, at - 2, "; { } :: const static");
        if (is_type_name(code, at - 1) &&
            (code_is(code, token - 1, ",")
                 ? code_at(code, at).kind == TOKEN_WORD
                 : starts_type && code_type_arguments_end(code, at) == token - 1))
            return true;
    }
    return false;
}

// `a * b` declares b where it starts a statement, or stands outside all functions.
bool braced_declares(const Source *source, int token)
{
    const Code *code = source->code;
    if (code_is(code, token - 1, BEFORE_TYPES) || code_is(code, token + 1, "< . ::") ||
        code_at(code, token + 1).kind == TOKEN_WORD)
        return false;
    int type = token - 1;
    while (code_is(code, type, "* ** &"))
        type--;
    if ((type == token - 1 && is_type_name(code, type)) ||
        (code_is(code, token + 1, "(") && is_in_function(source, token) &&
         follows_in_declaration(code, token)))
        return true;
    if (code_matches(code, token - 3, TOKEN_RUN("", "[", "]")))
        return !code_is(code, token - 3, "delete");
    bool is_generic = code_is(code, type, "> >>");
    if (!is_generic && (type == token - 1 || !is_type_name(code, type)))
        return false;
    return !is_in_function(source, token) || code_is(code, token + 1, "=") ||
           (!is_generic && (code_is(code, type - 1, "; { }") || is_type_name(code, type - 1)));
}

// A function within a function, or one whose heading was not understood.
bool braced_hides_calls(const Source *source, int token)
{
    const Code *code = source->code;
    if (!code_is(code, token, "{"))
        return false;
    const Definition *around = source_definition(source, source_definition_around(source, token));
    if (!around)
        return code_is(code, token - 1, "; )");
    return around->first != token && code_is(code, token - 1, ")") &&
           !code_is(code, code_at(code, token - 1).partner - 1,
                    "if for while switch catch synchronized try constexpr");
}
