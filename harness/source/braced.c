// Finds the functions and types of C, C++ and Java by what stands before an opening brace. It does
// not look into the bodies of functions.
#include "source/source.h"

#define TYPE_KEYWORDS "class struct union enum interface"
#define NOT_FUNCTIONS "__attribute__ __declspec alignas decltype noexcept throw requires"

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
