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

static void add_literal(Constants *constants, const Code *code, int index, Arena *arena)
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
    search_all(SPOKEN_WORD, quoted, constants->spoken);
    if (is_word)
        g_hash_table_add(constants->words, g_ascii_strdown(text, -1));
    if (is_word && is_tested && !is_set)
        g_ptr_array_add(constants->commands, arena_text(arena, slice_of_string(text)));
    if (is_set || (strlen(text) == 1 && (is_tested || code_is(code, index - 1, ORDERS) ||
                                         code_is(code, index + 1, ORDERS))))
        g_array_append_vals(constants->characters, text, (guint)strlen(text));
    constants->reads_numbers |=
        code_is(code, opening - 1, SCANNERS) && search_has("%\\d*[hlL]*[diufg]", quoted);
}

// Both sides of a limit may agree at the limit itself, as with a cap, so numbers go one past it.
// They do not where it is the count of months, hours or minutes, unless the reference tests for
// more.
static double reach_of(const Code *code, int before, int index)
{
    double limit = ABS(number_at(code, index));
    bool tests_for_more = code_is(code, before, "> <=") || code_is(code, index + 1, "< >=");
    bool is_order = code_is(code, before, ORDERS) || code_is(code, index + 1, ORDERS);
    return limit + (tests_for_more || (is_order && limit != 12 && limit != 24 && limit != 60));
}

static void add_code(Constants *constants, const Code *code, Arena *arena)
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
        if (is_limit)
            add_number(constants->reaches, reach_of(code, before, i));
        if (code_at(code, i).kind == TOKEN_LITERAL)
            add_literal(constants, code, i, arena);
        constants->reads_numbers |= code_is(code, i, NUMBER_READERS) ||
                                    (code->is_indented && code_is(code, i, "int float"));
    }
}

static GHashTable *set_new(Arena *arena)
{
    return arena_keep(arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      (GDestroyNotify)g_hash_table_unref);
}

static void add_files(Constants *constants, const FileSet *files, Arena *arena)
{
    FOR_EACH_FILE (file, files) {
        g_autoptr(Source) source = source_read(file, NULL);
        if (source) {
            constants->words = constants->words ?: set_new(arena);
            add_code(constants, source->code, arena);
        }
    }
}

Constants constants_of(const Program *reference, Arena *arena)
{
    Constants constants = {ARENA_VALUES(arena, double), ARENA_VALUES(arena, double),
                           ARENA_VALUES(arena, char),   arena_array(arena),
                           .spoken = set_new(arena),    .reaches = ARENA_VALUES(arena, double)};
    search_all(SPOKEN_WORD, "True False true false", constants.spoken);
    add_files(&constants, reference->recipe->own_files, arena);
    add_files(&constants, reference->recipe->given, arena);
    constants.reads_numbers |= !constants.words;
    return constants;
}
