#include "compile/entry_point.h"

#include "base/text.h"
#include "compile/source.h"
#include "suite/saved_text.h"

// Scripts that stand beside a program without being one.
#define AUXILIARY_SCRIPT                                                                           \
    "(^|/)(tests?/.*|tests?(_[^/]*)?|[^/]*_tests?|conftest|setup|__init__)\\.py$"
#define MAIN_SCRIPT "^([Mm]ain|__main__)\\.py$"

static bool is_named(const char *pattern, const char *name)
{
    return g_regex_match_simple(pattern, name, G_REGEX_RAW, 0);
}

static bool is_code(const Recipe *recipe, const char *name)
{
    return language_takes(recipe->language, name) ||
           (recipe->language->start == START_LINKED && language_is_header(name));
}

bool entry_point_is_pulled_in(const Recipe *recipe, const char *name)
{
    for (size_t i = 0; i < fileset_count(recipe->files); i++) {
        const File *file = fileset_at(recipe->files, i);
        if (is_code(recipe, file->name) && !g_str_equal(file->name, name) &&
            source_pulls_in(recipe->language, file, name) &&
            !is_named(AUXILIARY_SCRIPT, file->name))
            return true;
    }
    return false;
}

typedef bool FileTest(const Recipe *recipe, const File *file);

static bool has_main(const Recipe *recipe, const File *file)
{
    return source_has_main(recipe->language, file);
}

static bool is_main_script(G_GNUC_UNUSED const Recipe *recipe, const File *file)
{
    return is_named(MAIN_SCRIPT, file->name);
}

static bool is_driver(const Recipe *recipe, const File *file)
{
    return is_main_script(recipe, file) || has_main(recipe, file);
}

// A script that another imports is a module, even if it has a main for testing itself.
static bool is_top_script(const Recipe *recipe, const File *file)
{
    return !is_named(AUXILIARY_SCRIPT, file->name) && !entry_point_is_pulled_in(recipe, file->name);
}

static bool is_guarded_top_script(const Recipe *recipe, const File *file)
{
    return has_main(recipe, file) && is_top_script(recipe, file);
}

static bool is_any(G_GNUC_UNUSED const Recipe *recipe, G_GNUC_UNUSED const File *file)
{
    return true;
}

// The names, borrowed, of the code among `files` that passes the test.
static GPtrArray *find(const Recipe *recipe, const FileSet *files, FileTest *test)
{
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < fileset_count(files); i++) {
        const File *file = fileset_at(files, i);
        if (is_code(recipe, file->name) && test(recipe, file))
            g_ptr_array_add(names, file->name);
    }
    return names;
}

static char *describe(const GPtrArray *rivals)
{
    g_autofree char *names = text_list(rivals);
    return g_strdup_printf("%s each have a main, but a program can have only one. Hand in only the "
                           "one that you mean.",
                           names);
}

char *entry_point_describe_rivals(const Recipe *recipe)
{
    g_autoptr(GPtrArray) mains = find(recipe, recipe->files, has_main);
    return mains->len > 1 ? describe(mains) : NULL;
}

// The linker prefers the driver's main to a weak one. In a file that the driver includes, it has
// to be renamed instead. Either way no line of the student's moves.
static void yield_to_driver(Recipe *recipe)
{
    g_autoptr(GPtrArray) drivers = find(recipe, recipe->settings->files, has_main);
    g_autoptr(GPtrArray) mains = find(recipe, drivers->len ? recipe->own_files : NULL, has_main);
    for (guint i = 0; i < mains->len; i++) {
        const char *name = mains->pdata[i];
        bool is_linked = g_ptr_array_find_with_equal_func(recipe->sources, name, g_str_equal, NULL);
        Slice source;
        saved_text_open(name, slice_of_bytes(fileset_get(recipe->files, name)), &source, NULL);
        GString *text = g_string_new(is_linked ? "" : "#define main replaced_main\n#line 1\n");
        g_string_append_len(text, source.data, (gssize)source.length);
        g_string_append(text, is_linked ? "\n\n#pragma weak main\n" : "\n\n#undef main\n");
        g_autoptr(GBytes) content = g_string_free_to_bytes(text);
        fileset_put(recipe->files, name, content);
    }
}

// The first test that any file passes decides.
static GPtrArray *find_candidates(const Recipe *recipe)
{
    static FileTest *const tests[][5] = {
        [START_CLASS] = {has_main},
        [START_SCRIPT] = {is_main_script, is_guarded_top_script, is_top_script, is_any},
    };
    GPtrArray *found = find(recipe, recipe->settings->files, is_driver);
    for (FileTest *const *test = tests[recipe->language->start]; *test && found->len == 0; test++) {
        g_ptr_array_unref(found);
        found = find(recipe, recipe->own_files, *test);
    }
    return found;
}

// Only the script that is run has to compile: what it imports fails when it is imported.
static void start_script(Recipe *recipe, const File *script)
{
    recipe->main = g_strdup(script->name);
    g_ptr_array_set_size(recipe->sources, 0);
    g_ptr_array_add(recipe->sources, g_strdup(script->name));
    if (is_main_script(recipe, script) || !fileset_get(recipe->own_files, script->name))
        return;
    g_autoptr(GPtrArray) tops = find(recipe, recipe->own_files, is_top_script);
    g_autofree char *names = text_list(tops);
    g_autofree char *chosen = text_label(script->name);
    if (tops->len > 1)
        recipe->note = g_strdup_printf("Of %s, %s was run: only it has a main.", names, chosen);
}

void entry_point_settle(Recipe *recipe)
{
    if (recipe->language->start == START_LINKED) {
        yield_to_driver(recipe);
        return;
    }
    g_autoptr(GPtrArray) candidates = find_candidates(recipe);
    if (candidates->len == 1) {
        File file = {candidates->pdata[0], fileset_get(recipe->files, candidates->pdata[0])};
        if (recipe->language->start == START_SCRIPT)
            start_script(recipe, &file);
        else
            recipe->main = source_main_class(recipe->language, &file);
    }
    if (!recipe->main) {
        recipe->kind = RECIPE_REFUSED;
        recipe->problem =
            candidates->len > 1 ? describe(candidates) : g_strdup(ENTRY_POINT_MISSING);
    }
}
