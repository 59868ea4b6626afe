#include "grade/build/needed.h"

#include "base/lists.h"
#include "grade/build/calls.h"

static void add_words(GHashTable *words, const Source *source)
{
    for (const Code *code = source->code; code; code = code->directive_code)
        for (int at = 0; at < code->count; at++)
            if (code_at(code, at).kind == TOKEN_WORD && !code_is(code, at, "main"))
                g_hash_table_add(words, slice_to_string(code_at(code, at).text));
}

// Whether one of `words` is a function, a type or a variable at the top level of the source.
static bool supplies_any(const Source *source, GHashTable *words)
{
    const Code *code = source->code;
    for (int at = 0; at < code->count; at++) {
        g_autofree char *word = slice_to_string(code_at(code, at).text);
        if (!g_hash_table_contains(words, word) || source_definition_around(source, at) >= 0)
            continue;
        bool is_variable = code_at(code, at).parent < 0 && code_is(code, at + 1, "= ; [") &&
                           source->language->is_native &&
                           source->language->grammar.declares(source, at);
        if (is_variable || source_names_definition(source, at))
            return true;
    }
    return false;
}

static bool is_root(const Program *program, const File *file)
{
    const Recipe *recipe = program->recipe;
    if (recipe->language->is_script || g_strcmp0(file->name, recipe->start) == 0)
        return true;
    return !recipe->start && !program->settings->framework && !recipe_has_driver(recipe) &&
           recipe_has_main(recipe, file);
}

static bool is_used_by(const Recipe *recipe, const File *file, const GPtrArray *sources)
{
    FOR_EACH (const Source *, source, sources)
        if (recipe->language->uses(source, file->name))
            return true;
    return false;
}

GPtrArray *needed_files(const Program *program, const GPtrArray *in_use)
{
    const Recipe *recipe = program->recipe;
    g_autoptr(GPtrArray) rest = g_ptr_array_copy((GPtrArray *)in_use, NULL, NULL),
                         sources = g_ptr_array_new();
    g_autoptr(GHashTable) words = string_table_new();
    GPtrArray *needed = g_ptr_array_new();
    if (recipe->kind != RECIPE_SOURCES)
        return needed;
    if (program->settings->calls)
        calls_add_words(program->settings->calls, recipe->language, words);
    FOR_EACH_FILE (file, recipe->given)
        if (recipe_is_code(recipe, file->name))
            g_ptr_array_add(sources, (void *)recipe_read(recipe, file));

    for (guint taken = 0; rest->len > 0;) {
        while (taken < sources->len)
            add_words(words, sources->pdata[taken++]);
        for (guint i = rest->len; i-- > 0;) {
            File file = recipe_file(recipe, rest->pdata[i]);
            const Source *source = file.content ? recipe_read(recipe, &file) : NULL;
            if (source && (is_root(program, &file) || is_used_by(recipe, &file, sources) ||
                           supplies_any(source, words))) {
                g_ptr_array_add(sources, (void *)source);
                g_ptr_array_add(needed, g_ptr_array_remove_index(rest, i));
            }
        }
        if (taken == sources->len)
            break;
    }
    return needed;
}
