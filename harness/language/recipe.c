#include "base/text.h"
#include "language/language.h"

Recipe *recipe_new(const FileSet *given)
{
    Recipe recipe = {
        .given = given,
        .files = fileset_new(),
        .own_files = fileset_new(),
        .sources = g_ptr_array_new_with_free_func(g_free),
    };
    return g_rc_box_dup(sizeof recipe, &recipe);
}

static void recipe_clear(void *data)
{
    Recipe *recipe = data;
    fileset_free(recipe->files);
    fileset_free(recipe->own_files);
    g_ptr_array_unref(recipe->sources);
    FREE_ALL(recipe->main, recipe->problem, recipe->note);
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

GPtrArray *recipe_find(const Recipe *recipe, const FileSet *files, FileTest *test)
{
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < fileset_count(files); i++) {
        const File *file = fileset_at(files, i);
        bool is_code = language_takes(recipe->language, file->name) ||
                       (recipe->language->is_native && language_is_header(file->name));
        if (is_code && (!test || test(recipe, file)))
            g_ptr_array_add(names, file->name);
    }
    return names;
}

bool recipe_file_has_main(const Recipe *recipe, const File *file)
{
    return recipe->language->has_main(file);
}

char *recipe_describe_rivals(const GPtrArray *mains)
{
    g_autofree char *names = text_list(mains);
    return g_strdup_printf("%s each have a main, but a program can have only one. Hand in only the "
                           "one that you mean.",
                           names);
}

const char *recipe_choose_main(Recipe *recipe, const GPtrArray *mains)
{
    if (mains->len == 1)
        return mains->pdata[0];
    recipe_refuse(recipe, mains->len ? recipe_describe_rivals(mains) : g_strdup(RECIPE_NO_MAIN));
    return NULL;
}
