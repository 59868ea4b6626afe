// Python starts at the file that the others do not import.
#include "base/text.h"
#include "language/language.h"
#include "language/source.h"

// Scripts that stand beside a program without being one.
#define AUXILIARY "(^|/)(tests?/.*|tests?(_[^/]*)?|[^/]*_tests?|conftest|setup|__init__)\\.py$"

static bool has_main(const File *file)
{
    return source_has(file, SOURCE_ALL, "(?m)^if\\s+__name__\\s*==");
}

static bool is_named_main(G_GNUC_UNUSED const Recipe *recipe, const File *file)
{
    return g_regex_match_simple("^([Mm]ain|__main__)\\.py$", file->name, G_REGEX_RAW, 0);
}

static bool is_driver(const Recipe *recipe, const File *file)
{
    return is_named_main(recipe, file) || has_main(file);
}

// A script that another imports is a module, even if it has a main for testing itself.
static bool is_top(const Recipe *recipe, const File *script)
{
    g_autofree char *module = g_path_get_basename(script->name);
    *strrchr(module, '.') = '\0';
    for (guint i = 0; i < recipe->sources->len; i++) {
        File file = {recipe->sources->pdata[i],
                     fileset_get(recipe->files, recipe->sources->pdata[i])};
        if (!g_str_equal(file.name, script->name) &&
            source_names(&file, SOURCE_ALL, "(?m)^[ \\t]*(from|import[^#\\n]*)[ ,.]", module,
                         "\\b") &&
            !g_regex_match_simple(AUXILIARY, file.name, G_REGEX_RAW, 0))
            return false;
    }
    return !g_regex_match_simple(AUXILIARY, script->name, G_REGEX_RAW, 0);
}

static bool is_guarded_top(const Recipe *recipe, const File *file)
{
    return has_main(file) && is_top(recipe, file);
}

static void plan(Recipe *recipe)
{
    // The first test that any file passes decides.
    FileTest *const tests[] = {is_named_main, is_guarded_top, is_top, NULL};
    g_autoptr(GPtrArray) mains = recipe_find(recipe, recipe->given, is_driver);
    size_t tried = 0;
    for (; tried < G_N_ELEMENTS(tests) && mains->len == 0; tried++) {
        g_ptr_array_unref(mains);
        mains = recipe_find(recipe, recipe->own_files, tests[tried]);
    }
    recipe->main = g_strdup(recipe_choose_main(recipe, mains));
    g_autoptr(GPtrArray) tops = recipe_find(recipe, tried > 1 ? recipe->own_files : NULL, is_top);
    g_autofree char *names = text_list(tops);
    g_autofree char *chosen = text_label(recipe->main);
    if (recipe->main && tops->len > 1)
        recipe->note = g_strdup_printf("Of %s, %s was run: only it has a main.", names, chosen);
    // Only the script that is run has to compile: what it imports fails when it is imported.
    g_ptr_array_set_size(recipe->sources, 0);
    g_ptr_array_add(recipe->sources, g_strdup(recipe->main));
}

const Language LANGUAGE_PYTHON = {
    .name = "python",
    .title = "Python",
    .extensions = {".py", ".PY"},
    .package = "python3",
    .version = {"python3", "--version"},
    // -I keeps a submitted py_compile.py from standing in for the real one.
    .compile = {"python3", "-I", "-m", "py_compile", "{sources}"},
    .run = {"python3", "-B", "{program}/{main}"},
    .product = "*",
    .empty_program = "pass\n",
    .out_of_memory = "\nMemoryError",
    .uncaught = "(?m)^Traceback .*\\n(?: .*\\n)*+(.+)\\n\\z",
    .allowance = {.cpu_ms = 200, .memory_mb = 16},
    .usual_file = "main.py",
    .has_main = has_main,
    .plan = plan,
};
