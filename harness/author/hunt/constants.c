#include "author/hunt/constants.h"

#include "base/search.h"
#include "source/language.h"

#include <string.h>

#define SCANNERS "scanf fscanf sscanf"
#define ORDERS "< <= > >="
#define TESTS "== != case in"
#define COMPARING_CALLS "strcmp strcasecmp strchr equals equalsIgnoreCase indexOf"
#define NUMBER_READERS                                                                             \
    "cin atoi atol atof strtol strtod stoi stol stoll stod nextInt nextLong nextDouble nextFloat " \
    "parseInt parseLong parseDouble eval"

// The number at `index`, or the one that a name in capitals is given; 0 if there is none.
static double number_at(const Code *code, int index)
{
    g_autofree char *text = slice_to_string(code_at(code, index).text);
    if (code_at(code, index).kind == TOKEN_NUMBER)
        return g_ascii_strtod(text, NULL) *
               (code_is(code, index - 1, "-") && code_is(code, index - 2, ORDERS " " TESTS) ? -1
                                                                                            : 1);
    if (!g_ascii_isupper(*text))
        return 0;
    int defined = code_find(code->directive_code, 0, TOKEN_RUN("define", text));
    const Code *home = defined < 0 ? code : code->directive_code;
    int value = (defined < 0 ? code_find(code, 0, TOKEN_RUN(text, "=")) : defined) + 2;
    return value > 1 && code_at(home, value).kind == TOKEN_NUMBER ? number_at(home, value) : 0;
}

static void add_number(GArray *numbers, double number)
{
    for (guint i = 0; i < numbers->len; i++)
        number = g_array_index(numbers, double, i) == number ? 0 : number;
    g_array_append_vals(numbers, &number, ABS(number) > 1 && ABS(number) < 1e9);
}

static void add_literal(Constants *constants, const Code *code, int index)
{
    g_autofree char *quoted = slice_to_string(code_quoted(code, index));
    g_autofree char *text = search_has("^(?:[ -[\\]-~]|\\\\[nt\\\\'\"])*$", quoted)
                                ? g_strcompress(quoted)
                                : g_strdup("");
    int opening = code_at(code, index).parent;
    bool is_tested = code_is(code, index - 1, TESTS) || code_is(code, index + 1, TESTS) ||
                     code_is(code, opening - 1, COMPARING_CALLS " in");
    bool is_set = code_is(code, index - 1, "in") || code_is(code, opening - 1, "strchr");
    bool is_word = search_has("^\\S+$", text);
    if (is_word)
        g_hash_table_add(constants->words, g_ascii_strdown(text, -1));
    if (is_word && is_tested && !is_set)
        g_ptr_array_add(constants->commands, g_strdup(text));
    if (is_set || (strlen(text) == 1 && (is_tested || code_is(code, index - 1, ORDERS) ||
                                         code_is(code, index + 1, ORDERS))))
        g_string_append(constants->characters, text);
    constants->reads_numbers |=
        code_is(code, opening - 1, SCANNERS) && search_has("%\\d*[hlL]*[diufg]", quoted);
}

static void add_code(Constants *constants, const Code *code)
{
    for (int i = 0; i < code->count; i++) {
        int before = i - 1 - code_is(code, i - 1, "-");
        // Limits often stand in a table.
        bool is_limit = code_is(code, before, ORDERS " " TESTS) || code_is(code, i + 1, ORDERS) ||
                        (code_is(code, before, "{ [ ( ,") && code_is(code, i + 1, ", }") &&
                         code_at(code, code_at(code, i).parent - 1).kind != TOKEN_WORD);
        // Those that count reads or arguments say nothing of values.
        is_limit &= !code_is(code, code_at(code, before - 1).partner - 1, SCANNERS) &&
                    !code_is(code, before - 1, "argc");
        if (is_limit || code_is(code, i - 1, "/ % // /= %= //="))
            add_number(is_limit ? constants->limits : constants->divisors, number_at(code, i));
        if (code_at(code, i).kind == TOKEN_LITERAL)
            add_literal(constants, code, i);
        constants->reads_numbers |= code_is(code, i, NUMBER_READERS) ||
                                    (code->is_indented && code_is(code, i, "int float"));
    }
}

Constants constants_of(const Program *reference)
{
    const Recipe *recipe = reference->recipe;
    Constants constants = {g_array_new(FALSE, FALSE, sizeof(double)),
                           g_array_new(FALSE, FALSE, sizeof(double)), g_string_new(NULL),
                           g_ptr_array_new_with_free_func(g_free), .words = NULL};
    for (size_t i = 0; i < fileset_count(recipe->files); i++) {
        g_autoptr(Source) source = source_read(fileset_at(recipe->files, i), NULL);
        if (source && !constants.words)
            constants.words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        if (source)
            add_code(&constants, source->code);
    }
    constants.reads_numbers |= !constants.words;
    return constants;
}

void constants_clear(Constants *constants)
{
    g_array_unref(constants->limits);
    g_array_unref(constants->divisors);
    g_string_free(constants->characters, TRUE);
    g_ptr_array_unref(constants->commands);
    g_clear_pointer(&constants->words, g_hash_table_unref);
}
