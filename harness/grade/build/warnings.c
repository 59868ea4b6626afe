#include "grade/build/warnings.h"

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

// The likeliest causes come first. A warning counts if its words match `only`.
static const struct {
    const char *name, *only, *meaning;
} kinds[] = {
    {"uninitialized", "", "A variable is read before it is given a value"},
    {"maybe-uninitialized", "", "A variable may be read before it is given a value"},
    {"return-type", "^(control|no return)", "A function can end without returning its value"},
    {"return-local-addr", "", "A function returns something that ends with it"},
    {"format", "^format .* expects", "A format does not fit its argument"},
    {"parentheses", "assignment used|comparisons like",
     "A condition may not mean what it seems to"},
    {"empty-body", "", "A stray ; may end this statement"},
    {"misleading-indentation", "does not guard", "Braces may be missing"},
    {"address", "string literal", "Texts are compared by their addresses"},
    {"array-bounds", "", "An index is outside its array"},
    {"sizeof-array-argument", "", "This is the size of a pointer"},
    {"overflow", "", "A number is too large for its type"},
    {"div-by-zero", "", "A number is divided by zero"},
};

static GStrv flags_for_warnings(const Program *program)
{
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    g_strv_builder_addv(flags, (const char **)program->flags);
    g_strv_builder_add_many(flags, "-include" OPTIMIZER, "-S", "-g0", "-Wno-error",
                            "-fdiagnostics-color=never", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *flag = g_strconcat("-W", kinds[i].name, NULL);
        g_strv_builder_add(flags, flag);
    }
    return g_strv_builder_end(flags);
}

static void add_of_kind(GPtrArray *warnings, const Recipe *recipe, const char *said, size_t kind)
{
    g_autofree char *pattern = g_strdup_printf(
        "(?m)^(?:\\./)?(.+?):(\\d+):\\d+: warning: (.+) \\[-W%s=?\\d?\\]$", kinds[kind].name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, said, 0, &match);
         g_match_info_matches(match) && warnings->len < WARNINGS_MAX;
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        if (!fileset_get(recipe->own_files, parts[1]) ||
            !g_regex_match_simple(kinds[kind].only, parts[3], G_REGEX_RAW, 0))
            continue;
        g_autofree char *file = text_label(parts[1]);
        g_autofree char *words = text_from_bytes(slice_of_string(parts[3]), WORDS_BYTES_MAX);
        g_autofree char *sentence =
            g_strdup_printf("%s:%s: %s (%s).", file, parts[2], kinds[kind].meaning, words);
        if (!g_ptr_array_find_with_equal_func(warnings, sentence, g_str_equal, NULL))
            g_ptr_array_add(warnings, g_steal_pointer(&sentence));
    }
}

void program_add_warnings(Runner *runner, const Program *program, GPtrArray *warnings)
{
    if (!program_is_native(program) || program->settings->is_secret ||
        warnings->len >= WARNINGS_MAX)
        return;
    g_autoptr(Recipe) recipe = recipe_copy(program->recipe);
    g_autoptr(GBytes) optimizer = bytes_from_string(OPTIMIZER_TEXT);
    fileset_put(recipe->files, OPTIMIZER, optimizer);
    g_auto(GStrv) flags = flags_for_warnings(program);
    g_autoptr(GString) said = g_string_new(NULL);
    for (guint i = 0; i < MIN(recipe->sources->len, SOURCES_MAX); i++) {
        const char *name = recipe->sources->pdata[i];
        g_autoptr(Outcome) outcome = fileset_get(recipe->own_files, name)
                                         ? compiler_compile_alone(runner, recipe, name, flags, NULL)
                                         : NULL;
        Slice errors = slice_of_bytes(outcome ? outcome->errors : NULL);
        g_string_append_len(said, errors.data, (gssize)errors.length);
    }
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        add_of_kind(warnings, recipe, said->str, kind);
}
