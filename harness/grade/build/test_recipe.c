#include "grade/build/test_recipe.h"

#include "base/search.h"

#define FRAMEWORK_MACRO "^(EXPECT|ASSERT|CHECK|REQUIRE|TEST|FAIL|cr_(assert|expect))"

static GString *text_of(const Source *source)
{
    return g_string_new_len(source->code->text.data, (gssize)source->code->text.length);
}

// Another file of tests must not cost these their points, and may have the same names. Returns
// whether the instructor has a main among the rest.
static bool set_spares_aside(Recipe *recipe, const BuildSettings *settings, GPtrArray *spare)
{
    const Framework *framework = settings->framework;
    bool has_main =
        framework_main_is_in(framework, recipe_read_as_built(recipe, settings->tests->name));
    for (size_t i = 0; i < fileset_count(recipe->given); i++) {
        const File *file = fileset_at(recipe->given, i);
        guint place;
        if (g_str_equal(file->name, settings->tests->name) || !language_of_file(file->name) ||
            !g_ptr_array_find_with_equal_func(recipe->sources, file->name, g_str_equal, &place))
            continue;
        g_autoptr(Source) source = source_read(file, NULL);
        if (!has_main && recipe->language->is_native && framework_main_is_in(framework, source))
            has_main = true;
        else if (framework_of(source) && !recipe_file_is_used(recipe, file))
            g_ptr_array_add(spare, g_ptr_array_steal_index(recipe->sources, place));
    }
    return has_main;
}

// Whatever a header of the student's does to the macros that the tests use ends with that header.
static void shield_macros(Recipe *recipe, const Source *tests, const char *header)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GString) after = g_string_new("\n\n");
    for (int at = 0; (at = code_find(tests->code, at, TOKEN_RUN("", "("))) >= 0; at++) {
        g_autofree char *name = slice_to_string(code_at(tests->code, at).text);
        g_autofree char *pop = g_strdup_printf("#pragma pop_macro(\"%s\")\n", name);
        if (strstr(after->str, pop) || !search_has(FRAMEWORK_MACRO, name))
            continue;
        g_string_append_printf(text, "#ifdef %s\n#pragma push_macro(\"%s\")\n#endif\n", name, name);
        g_string_append(after, pop);
    }
    Slice own = recipe_read_as_built(recipe, header)->code->text;
    g_string_append_len(g_string_append(text, "#line 1\n"), own.data, (gssize)own.length);
    recipe_put_text(recipe, header, g_string_append(text, after->str));
}

static void fit_native(Recipe *recipe, const BuildSettings *settings)
{
    const char *macros = settings->framework->main_macros;
    for (size_t i = 0; i < fileset_count(recipe->own_files); i++) {
        const char *name = fileset_at(recipe->own_files, i)->name;
        if (!recipe_is_code(recipe, name))
            continue;
        // A program has room for one copy of the framework, so the student's is not asked for.
        const Source *source = recipe_read_as_built(recipe, name);
        const Code *lines = source->code->directive_code;
        int define = macros ? code_find(lines, 0, TOKEN_RUN("define", macros)) : -1;
        if (define >= 0) {
            gssize offset = code_at(lines, define + 1).text.data - source->code->text.data;
            recipe_put_text(recipe, name, g_string_insert(text_of(source), offset, "NO_"));
        }
        if (!g_ptr_array_find_with_equal_func(recipe->sources, name, g_str_equal, NULL))
            shield_macros(recipe, recipe_read_as_built(recipe, settings->tests->name), name);
    }
}

Recipe *test_recipe_new(const Recipe *original, const BuildSettings *settings, GPtrArray *spare)
{
    const Framework *framework = settings->framework;
    Recipe *recipe = recipe_copy(original);
    bool is_native = recipe->language->is_native;
    bool has_main = set_spares_aside(recipe, settings, spare);
    if (is_native)
        fit_native(recipe, settings);
    if (recipe->language->fit_to_tests)
        recipe->language->fit_to_tests(recipe, settings->tests->name);

    if (framework->appendix) {
        GString *tests = text_of(recipe_read_as_built(recipe, settings->tests->name));
        g_string_append_printf(tests, "\n\n%s%s\n",
                               framework->support->name ? "" : FRAMEWORK_TELLING,
                               framework->appendix);
        recipe_put_text(recipe, settings->tests->name, tests);
    }
    for (size_t i = 0; framework->support[i].name; i++) {
        g_autofree char *text =
            g_strconcat(is_native && has_main ? "#define PEGMARK_HAS_MAIN\n" : "",
                        is_native ? FRAMEWORK_TELLING : "", framework->support[i].source, NULL);
        g_autoptr(GBytes) source = bytes_from_string(text);
        recipe_add_source(recipe, framework->support[i].name, source);
    }
    return recipe;
}
