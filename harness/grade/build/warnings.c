#include "grade/build/warnings.h"

#include "base/search.h"
#include "base/text.h"
#include "grade/build/compiler.h"

// Unlike a flag, this leaves the standard headers as they are, and as they may be precompiled.
#define OPTIMIZER "pegmark_optimize.h"
#define OPTIMIZER_TEXT "#pragma GCC optimize(\"Og\")\n"
enum {
    WARNINGS_MAX = 3,
    SOURCES_MAX = 12,
    WORDS_BYTES_MAX = 200,
};

// A number where a format asks for a pointer, told by the two types that the warning quotes.
#define NO_POINTER "\\*(?:’|').* but .* type (?:‘|')[^*]*$"

// The likeliest causes come first. A warning is known by its flag. Where one flag covers several
// things, `only` or `unless` picks among them.
static const struct {
    const char *name, *meaning, *only, *unless;
    bool foretells_crash;
} kinds[] = {
    {"format", "A format needs an address here, and may crash without one", .only = NO_POINTER,
     .foretells_crash = true},
    {"uninitialized", .meaning = "A variable is read before it is given a value"},
    {"maybe-uninitialized", .meaning = "A variable may be read before it is given a value"},
    {"return-type", "A function can end without returning its value",
     .unless = "‘main’|defaults to"},
    {"return-local-addr", "A function returns something that ends with it",
     .foretells_crash = true},
    {"free-nonheap-object", "Memory is freed that was not allocated", .foretells_crash = true},
    {"format", "A format does not fit its argument", .unless = NO_POINTER "|flag"},
    {"parentheses", "A condition may not mean what it seems to",
     .unless = "within|inside|in operand|around operand"},
    {"empty-body", .meaning = "A stray ; may end this statement"},
    {"misleading-indentation", .meaning = "Braces may be missing"},
    {"address", "Texts are compared by their addresses", .only = "string literal"},
    {"array-bounds", "An index is outside its array", .foretells_crash = true},
    {"sizeof-array-argument", .meaning = "This is the size of a pointer"},
    {"overflow", .meaning = "A number is too large for its type"},
    {"div-by-zero", "A number is divided by zero", .foretells_crash = true},
};

void warnings_add_flags(GStrvBuilder *line)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *flag = g_strconcat("-W", kinds[i].name, NULL);
        g_strv_builder_add(line, flag);
    }
}

void program_note_warnings(const Program *program, const Outcome *outcome)
{
    Slice errors = slice_of_bytes(outcome->errors);
    g_string_append_len(program->warned, errors.data, (gssize)errors.length);
}

static void add_of_kind(GPtrArray *warnings, const Recipe *recipe, const char *said, size_t kind)
{
    if (!strstr(said, kinds[kind].name))
        return;
    g_autofree char *pattern = g_strdup_printf(
        "(?m)^(?:\\./)?(.+?):(\\d+):\\d+: warning: (.+) \\[-W%s=?\\d?\\]$", kinds[kind].name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, said, 0, &match);
         g_match_info_matches(match) && warnings->len < WARNINGS_MAX;
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        if (!fileset_get(recipe->own_files, parts[1]) ||
            (kinds[kind].only && !search_has(kinds[kind].only, parts[3])) ||
            (kinds[kind].unless && search_has(kinds[kind].unless, parts[3])))
            continue;
        g_autofree char *file = text_label(parts[1]);
        g_autofree char *words = text_from_bytes(slice_of_string(parts[3]), WORDS_BYTES_MAX);
        g_autofree char *sentence =
            g_strdup_printf("%s:%s: %s (%s).", file, parts[2], kinds[kind].meaning, words);
        if (!g_ptr_array_find_with_equal_func(warnings, sentence, g_str_equal, NULL))
            g_ptr_array_add(warnings, g_steal_pointer(&sentence));
    }
}

static bool may_warn(const Program *program)
{
    return program_is_native(program) && !program->settings->is_secret;
}

// Only with its optimizer does GCC follow a variable through branches and loops.
static GString *compile_for_warnings(Runner *runner, const Program *program)
{
    g_autoptr(Recipe) recipe = recipe_copy(program->recipe);
    g_autoptr(GBytes) optimizer = bytes_from_string(OPTIMIZER_TEXT);
    fileset_put(recipe->files, OPTIMIZER, optimizer);
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_strv_builder_addv(line, (const char **)program->flags);
    g_strv_builder_add_many(line, "-include" OPTIMIZER, "-S", "-g0", "-Wno-error", NULL);
    warnings_add_flags(line);
    g_auto(GStrv) flags = g_strv_builder_end(line);
    GString *said = g_string_new(NULL);
    for (guint i = 0; i < MIN(recipe->sources->len, SOURCES_MAX); i++) {
        const char *name = recipe->sources->pdata[i];
        g_autoptr(Outcome) outcome = fileset_get(recipe->own_files, name)
                                         ? compiler_compile_alone(runner, recipe, name, flags, NULL)
                                         : NULL;
        Slice errors = slice_of_bytes(outcome ? outcome->errors : NULL);
        g_string_append_len(said, errors.data, (gssize)errors.length);
    }
    return said;
}

void program_add_warnings(Runner *runner, const Program *program, GPtrArray *warnings)
{
    if (!may_warn(program))
        return;
    g_autoptr(GString) more =
        program->has_all_warnings ? NULL : compile_for_warnings(runner, program);
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        add_of_kind(warnings, program->recipe, (more ?: program->warned)->str, kind);
}

void program_add_crash_warnings(Runner *runner, const Program *program, GPtrArray *warnings)
{
    if (!may_warn(program))
        return;
    const char *const *flags = (const char *const *)program->flags;
    bool has_them =
        g_strv_contains(flags, WARNINGS_OF_CRASHES_FLAG) || g_strv_contains(flags, "-Wall");
    g_autoptr(GString) more = has_them ? NULL : compile_for_warnings(runner, program);
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        if (kinds[kind].foretells_crash)
            add_of_kind(warnings, program->recipe, (more ?: program->warned)->str, kind);
}
