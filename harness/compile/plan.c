#include "compile/plan.h"

#include "base/text.h"
#include "suite/saved_text.h"

#include <fnmatch.h>

#define MAC_PROGRAM "\xcf\xfa\xed\xfe"
enum {
    SOURCES_MAX = 500,
};

static void refuse_language(Recipe *recipe, const BuildSettings *settings, const char *what)
{
    g_autofree char *allowed = g_strjoinv(" or ", settings->languages);
    recipe_refuse(recipe, g_strdup_printf("This assignment takes %s source files, but this is %s.",
                                          allowed, what));
}

// Among several languages, one that the suite allows comes first, then one with a main, and then
// the table's order decides. A script beside a C++ program is thus a stray file.
static const Language *choose_language(const BuildSettings *settings, const FileSet *submitted)
{
    const Language *best = NULL, *language;
    int best_rank = -1;
    for (size_t row = 0; (language = language_at(row)); row++) {
        for (size_t i = 0; i < fileset_count(submitted); i++) {
            const File *file = fileset_at(submitted, i);
            if (language_of_file(file->name) != language)
                continue;
            // Compiled sources need no main of their own: it may be in the instructor's driver.
            int rank = 2 * build_allows(settings, language->name) +
                       (language->is_native || language->has_main(file));
            best = rank > best_rank ? language : best;
            best_rank = MAX(rank, best_rank);
        }
    }
    return best;
}

// What an earlier build left behind must not stand in for this one.
static bool is_stale(const Language *language, const File *file)
{
    bool is_product = language && !g_str_equal(language->product, "*") &&
                      fnmatch(language->product, file->name, 0) == 0;
    return is_product || g_str_has_suffix(file->name, ".gch") ||
           slice_shared_start(slice_of_bytes(file->content), slice_of_string(MAC_PROGRAM)) == 4;
}

static void gather_files(Recipe *recipe, const FileSet *submitted)
{
    g_autoptr(FileSet) own = recipe->own_files;
    for (size_t i = 0; i < fileset_count(submitted); i++) {
        const File *file = fileset_at(submitted, i);
        const Language *language = language_of_file(file->name);
        if (language && language->adopt && language == recipe->language)
            language->adopt(recipe, submitted, file);
        else if (!is_stale(recipe->language, file))
            fileset_put(own, file->name, file->content);
    }
    fileset_put_all(recipe->files, own);
    fileset_put_all(recipe->files, recipe->given);
    recipe->own_files = fileset_new();
    for (size_t i = 0; i < fileset_count(recipe->files); i++) {
        const File *file = fileset_at(recipe->files, i);
        if (!fileset_get(recipe->given, file->name))
            fileset_put(recipe->own_files, file->name, file->content);
    }
}

// A compiler answers UTF-16 with pages of errors that never name the cause.
static char *find_utf16_source(const Recipe *recipe)
{
    for (guint i = 0; i < recipe->sources->len; i++) {
        const char *name = recipe->sources->pdata[i];
        Slice content = slice_of_bytes(fileset_get(recipe->files, name));
        if (!saved_text_open(name, content, &content, NULL))
            return text_label(name);
    }
    return NULL;
}

static void plan_sources(Recipe *recipe, const BuildSettings *settings)
{
    recipe->kind = RECIPE_SOURCES;
    for (size_t i = 0; i < fileset_count(recipe->files); i++)
        if (language_takes(recipe->language, fileset_at(recipe->files, i)->name))
            g_ptr_array_add(recipe->sources, g_strdup(fileset_at(recipe->files, i)->name));
    g_autofree char *utf16 = find_utf16_source(recipe);
    if (!build_allows(settings, recipe->language->name))
        refuse_language(recipe, settings, recipe->language->title);
    else if (utf16)
        recipe_refuse(recipe, g_strdup_printf("%s is saved as UTF-16; save it as UTF-8.", utf16));
    else if (recipe->sources->len > SOURCES_MAX)
        recipe_refuse(recipe, g_strdup_printf("There are more than %d source files.", SOURCES_MAX));
    else
        recipe->language->plan(recipe);
}

static void plan_executable(Recipe *recipe, const BuildSettings *settings, const FileSet *submitted)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GPtrArray) executables = g_ptr_array_new();
    for (size_t i = 0; i < fileset_count(submitted); i++) {
        const File *file = fileset_at(submitted, i);
        Slice content = slice_of_bytes(file->content);
        g_ptr_array_add(all, file->name);
        if (language_is_executable(content) && !g_str_has_suffix(file->name, ".o"))
            g_ptr_array_add(executables, file->name);
    }

    g_autofree char *names = text_list(executables->len ? executables : all);
    if (executables->len == 0) {
        recipe->kind = RECIPE_NOTHING;
        recipe->problem =
            all->len
                ? g_strdup_printf("There is no source file and no Linux program, only %s.", names)
                : g_strdup("There is no file to grade.");
    } else if (settings->languages) {
        refuse_language(recipe, settings, "a ready-made program");
    } else if (executables->len > 1) {
        recipe_refuse(
            recipe,
            g_strdup_printf("%s are all programs. Hand in only the one that you mean.", names));
    } else {
        recipe->kind = RECIPE_EXECUTABLE;
        recipe->main = g_strdup(executables->pdata[0]);
        fileset_put_all(recipe->files, submitted);
    }
}

static bool has_header(const FileSet *files)
{
    for (size_t i = 0; i < fileset_count(files); i++)
        if (language_is_header(fileset_at(files, i)->name))
            return true;
    return false;
}

Recipe *plan_recipe(const FileSet *submitted, const BuildSettings *settings)
{
    Recipe *recipe = recipe_new(settings->files);
    if (settings->run && fileset_count(submitted) > 0) {
        recipe->kind = RECIPE_COMMAND;
        gather_files(recipe, submitted);
        return recipe;
    }

    recipe->language = choose_language(settings, submitted);
    // A header is the whole submission where the instructor's driver includes it.
    if (!recipe->language && has_header(submitted))
        recipe->language = choose_language(settings, settings->files);
    if (recipe->language) {
        gather_files(recipe, submitted);
        plan_sources(recipe, settings);
    } else {
        plan_executable(recipe, settings, submitted);
    }
    return recipe;
}
