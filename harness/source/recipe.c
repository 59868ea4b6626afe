#include "source/language.h"

static guint hash_source(const void *source)
{
    return g_direct_hash(((const Source *)source)->file.content);
}

static gboolean is_same_source(const void *a, const void *b)
{
    const Source *left = a, *right = b;
    return left->file.content == right->file.content && left->language == right->language &&
           g_str_equal(left->file.name, right->file.name);
}

Recipe *recipe_new(const FileSet *given)
{
    Recipe recipe = {
        .given = given,
        .files = fileset_new(),
        .own_files = fileset_new(),
        .notes = strings_new(),
        .members = strings_new(),
        .sources = strings_new(),
        .emptied = strings_new(),
        .read =
            g_hash_table_new_full(hash_source, is_same_source, (GDestroyNotify)source_free, NULL),
    };
    return g_rc_box_dup(sizeof recipe, &recipe);
}

static void recipe_clear(void *data)
{
    Recipe *recipe = data;
    fileset_free(recipe->files);
    fileset_free(recipe->own_files);
    g_ptr_array_unref(recipe->sources);
    g_ptr_array_unref(recipe->members);
    g_ptr_array_unref(recipe->emptied);
    g_ptr_array_unref(recipe->notes);
    g_hash_table_unref(recipe->read);
    FREE_ALL(recipe->start, recipe->main, recipe->copy, recipe->problem);
}

void recipe_free(Recipe *recipe)
{
    g_rc_box_release_full(recipe, recipe_clear);
}

void recipe_refuse(Recipe *recipe, char *problem)
{
    recipe->kind = RECIPE_REFUSED;
    recipe->problem = problem;
}

File recipe_file(const Recipe *recipe, const char *name)
{
    return (File){(char *)name,
                  fileset_get(recipe->given, name) ?: fileset_get(recipe->own_files, name)};
}

const Source *recipe_read(const Recipe *recipe, const File *file)
{
    Source *source =
        g_hash_table_lookup(recipe->read, &(Source){.file = *file, .language = recipe->language});
    if (!source)
        g_hash_table_add(recipe->read, source = source_read(file, recipe->language));
    return source;
}

const Source *recipe_read_as_built(const Recipe *recipe, const char *name)
{
    return recipe_read(recipe, &(File){(char *)name, fileset_get(recipe->files, name)});
}

void recipe_put_text(Recipe *recipe, const char *name, GString *text)
{
    g_autoptr(GBytes) content = g_string_free_to_bytes(text);
    fileset_put(recipe->files, name, content);
}

bool recipe_has_main(const Recipe *recipe, const File *file)
{
    return recipe_read(recipe, file)->entries->len > 0;
}

bool recipe_is_code(const Recipe *recipe, const char *name)
{
    return language_takes(recipe->language, name) ||
           (recipe->language->is_native && language_is_header(name));
}

bool recipe_file_is_used(const Recipe *recipe, const File *file)
{
    FOR_EACH_FILE (other, recipe->files)
        if (!g_str_equal(other->name, file->name) && recipe_is_code(recipe, other->name) &&
            recipe->language->uses(recipe_read(recipe, other), file->name))
            return true;
    return false;
}

static void add_copies(GPtrArray *strings, const GPtrArray *more)
{
    FOR_EACH (const char *, string, more)
        g_ptr_array_add(strings, g_strdup(string));
}

void recipe_prepare(Recipe *recipe)
{
    add_copies(recipe->members, recipe->sources);
    recipe->language->prepare(recipe);
}

static bool is_among(const char *name, GPtrArray *names)
{
    return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
}

// Adds all that the named files use, directly or not.
static void add_used(const Recipe *recipe, GPtrArray *names)
{
    FOR_EACH (char *, name, names) {
        File user = {name, fileset_get(recipe->files, name)};
        FOR_EACH_FILE (file, recipe->own_files) {
            // Only in C and C++ can a file bring in one that is not given to the compiler.
            bool is_left_out = recipe->is_narrowed && !recipe->language->is_native &&
                               !is_among(file->name, recipe->members);
            if (!is_left_out && recipe_is_code(recipe, file->name) &&
                !is_among(file->name, names) &&
                recipe->language->uses(recipe_read(recipe, &user), file->name))
                g_ptr_array_add(names, file->name);
        }
    }
}

GPtrArray *recipe_files_in_use(const Recipe *recipe)
{
    GPtrArray *names = g_ptr_array_new();
    if (recipe->start)
        g_ptr_array_add(names, recipe->start);
    if (recipe->kind != RECIPE_SOURCES)
        return names;
    // A second main that is compiled along, and that nothing uses, is another program.
    const Language *language = recipe->language;
    for (int mains = 1; mains >= 0 && !language->is_script; mains--) {
        FOR_EACH (char *, name, recipe->members) {
            File file = recipe_file(recipe, name);
            bool is_start = recipe->members->len == 1 || recipe_has_main(recipe, &file);
            bool is_linked =
                language->is_native && (recipe->is_narrowed || is_among(name, recipe->sources));
            if (is_start == mains && (is_linked || (!is_start && !language->is_native)) &&
                !is_among(name, names))
                g_ptr_array_add(names, name);
        }
    }
    add_used(recipe, names);
    return names;
}

GPtrArray *recipe_own_sources(const Recipe *recipe)
{
    GPtrArray *names = recipe_files_in_use(recipe);
    if (recipe->kind != RECIPE_SOURCES)
        return names;
    for (guint i = names->len; i-- > 0;)
        if (!fileset_get(recipe->own_files, names->pdata[i]) || !language_of_file(names->pdata[i]))
            g_ptr_array_remove_index(names, i);
    return names;
}

bool recipe_has_driver(const Recipe *recipe)
{
    FOR_EACH_FILE (file, recipe->given)
        if (recipe_is_code(recipe, file->name) && recipe_has_main(recipe, file))
            return true;
    return false;
}

Recipe *recipe_new_like(const Recipe *model)
{
    Recipe *recipe = recipe_new(model->given);
    g_hash_table_unref(recipe->read);
    recipe->read = g_hash_table_ref(model->read);
    recipe->kind = model->kind;
    recipe->language = model->language;
    recipe->copy = g_strdup(model->copy);
    fileset_put_all(recipe->own_files, model->own_files);
    fileset_put_all(recipe->files, model->own_files);
    fileset_put_all(recipe->files, model->given);
    add_copies(recipe->notes, model->notes);
    return recipe;
}

Recipe *recipe_copy(const Recipe *model)
{
    Recipe *recipe = recipe_new_like(model);
    fileset_put_all(recipe->files, model->files);
    add_copies(recipe->sources, model->sources);
    recipe->start = g_strdup(model->start);
    recipe->entry = model->entry;
    recipe->main = g_strdup(model->main);
    recipe->is_narrowed = model->is_narrowed;
    return recipe;
}

void recipe_add_source(Recipe *recipe, const char *name, GBytes *content)
{
    fileset_put(recipe->files, name, content);
    if (!recipe->language->is_script)
        g_ptr_array_add(recipe->sources, g_strdup(name));
}
