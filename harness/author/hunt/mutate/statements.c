// Changes to whole statements: one is dropped, a check never fires, two checks change places.
#include "author/hunt/mutate/operators.h"

#define BRACED_KEYWORDS                                                                            \
    "if else for while do switch case default try catch finally synchronized using typedef "       \
    "public private protected"
#define PYTHON_KEYWORDS                                                                            \
    "if elif else for while try except finally with def class import from global nonlocal pass "   \
    "match case async"

static bool closes_header(const Code *code, int index, const char *keywords)
{
    return code_is(code, index, ")") && code_is(code, code_at(code, index).partner - 1, keywords);
}

// The first of `choices` from `index` on that is in no further brackets, or else the last token
// before the brackets or the file end.
static int find(const Code *code, int index, const char *choices)
{
    int parent = code_at(code, index).parent;
    for (;; index++) {
        if (code_is(code, index, choices))
            return index;
        index = MAX(index, code_at(code, index).partner);
        if (index + 1 >= code->count || code_at(code, index + 1).parent != parent)
            return index;
    }
}

// The last token of what the check at `keyword` does when its condition holds.
static int branch_end(const Code *code, int keyword)
{
    if (!code->is_indented) {
        int body = code_at(code, keyword + 1).partner + 1;
        return code_is(code, body, "{") ? code_at(code, body).partner : find(code, body, ";");
    }
    int end = find(code, keyword, "\n");
    while (end + 1 < code->count && code_column(code, end + 1) > code_column(code, keyword))
        end = find(code, end + 1, "\n");
    return end - 1;
}

// The keyword of the check that follows the branch, or -1.
static int next_check(const Code *code, int keyword, int end)
{
    int next = end + 1 + code_is(code, end + 1, "\n else");
    bool is_sibling = !code->is_indented || code_column(code, next) == code_column(code, keyword);
    return is_sibling && code_is(code, next, "if elif") ? next : -1;
}

static int condition_end(const Code *code, int keyword)
{
    return code->is_indented ? find(code, keyword, ":") : code_at(code, keyword + 1).partner;
}

// As `c == 'a'` and `c == 'b'` do. The order of such checks does not matter.
static bool exclude_each_other(const Code *code, int one, int other)
{
    int length = condition_end(code, one) - one;
    for (int i = 1; i <= length; i++) {
        Token token = code_at(code, one + i);
        bool is_key = (token.kind == TOKEN_LITERAL || token.kind == TOKEN_NUMBER) &&
                      code_is(code, one + i - 1, "==");
        if (!is_key && !slice_equal(token.text, code_at(code, other + i).text))
            return false;
    }
    return true;
}

static void swap_checks(GArray *mutations, const Code *code, int keyword)
{
    int end = branch_end(code, keyword), next = next_check(code, keyword, end);
    if (next < 0 || exclude_each_other(code, keyword, next))
        return;
    int next_end = branch_end(code, next);
    if (end <= keyword || next_end <= next || next_end >= code->count)
        return;
    Slice first = code_between(code, keyword + 1, end);
    Slice second = code_between(code, next + 1, next_end);
    const char *gap = first.data + first.length;
    g_autofree char *swapped =
        g_strdup_printf("%.*s%.*s%.*s", (int)second.length, second.data, (int)(second.data - gap),
                        gap, (int)first.length, first.data);
    mutations_add(mutations, MUTATION_SWAPPED, code_between(code, keyword + 1, next_end), swapped);
}

static void disable_check(GArray *mutations, const Code *code, int keyword, const char *never)
{
    int first = keyword + (code->is_indented ? 1 : 2), last = condition_end(code, keyword) - 1;
    if (first <= last)
        mutations_add(mutations, MUTATION_CHANGED, code_between(code, first, last), never);
}

// A type, and then a name.
static bool is_declaration(const Code *code, int index)
{
    if (code_at(code, index).kind != TOKEN_WORD ||
        code_is(code, index, "return throw delete goto break continue"))
        return false;
    while (code_is(code, index + 1, ":: ."))
        index += 2;
    index = MAX(index, code_type_arguments_end(code, index + 1)) + 1;
    while (code_is(code, index, "* ** & ]") ||
           (code_is(code, index, "[") && code_is(code, index + 1, "]")))
        index++;
    return code_at(code, index).kind == TOKEN_WORD;
}

static bool is_droppable_in_braces(const Code *code, int index)
{
    int block = code_at(code, index).parent;
    if (!code_is(code, block, "{") || code_is(code, index, BRACED_KEYWORDS) ||
        is_declaration(code, index))
        return false;
    // Without its last `return` a function does not compile, or gives what chance leaves.
    if (code_is(code, index, "return"))
        return closes_header(code, block - 1, "if") && index != block + 1;
    // The only statement of a check goes when the check is disabled.
    return code_is(code, index - 1, "; { } else") || closes_header(code, index - 1, "for while") ||
           (code_is(code, index - 1, ":") &&
            (code_is(code, index - 2, "default") || code_is(code, index - 3, "case")));
}

// Without the first assignment to a name, the program only dies.
static bool is_droppable_in_python(const Code *code, int index)
{
    if (code_is(code, index, PYTHON_KEYWORDS) || (index > 0 && !code_is(code, index - 1, "\n")))
        return false;
    bool is_defined = !code_is(code, index + 1, "= , :");
    for (int i = 0; !is_defined && i < index; i++)
        is_defined = slice_equal(code_at(code, i).text, code_at(code, index).text);
    return is_defined;
}

static void drop_statement(GArray *mutations, const Code *code, int index)
{
    if (code->is_indented && is_droppable_in_python(code, index)) {
        Slice statement = code_between(code, index, MAX(index, find(code, index, "\n") - 1));
        mutations_add(mutations, MUTATION_DROPPED, statement, "pass");
    } else if (!code->is_indented && is_droppable_in_braces(code, index)) {
        int end = find(code, index, "; {");
        if (code_is(code, end, ";"))
            mutations_add(mutations, MUTATION_DROPPED, code_between(code, index, end), ";");
    }
}

void mutate_statement(GArray *mutations, const Language *language, const Code *code, int index)
{
    bool starts_check = code->is_indented ? index == 0 || code_is(code, index - 1, "\n")
                                          : code_is(code, index + 1, "(");
    if (starts_check && code_is(code, index, "if elif")) {
        disable_check(mutations, code, index, language->never);
        swap_checks(mutations, code, index);
    } else if (code_at(code, index).kind == TOKEN_WORD || code_is(code, index, "* ++ --")) {
        drop_statement(mutations, code, index);
    }
}
