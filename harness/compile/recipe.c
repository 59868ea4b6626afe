#include "compile/recipe.h"

#include "base/text.h"
#include "compile/entry_point.h"
#include "compile/source.h"
#include "suite/saved_text.h"

#include <fnmatch.h>

enum {
    SOURCES_MAX = 500,
};

static void refuse(Recipe *recipe, RecipeKind kind, char *problem)
{
    recipe->kind = kind;
    recipe->problem = problem;
}

static bool is_allowed(const Recipe *recipe, const Language *language)
{
    const GStrv allowed = recipe->settings->languages;
    return !allowed || (language && g_strv_contains((const char *const *)allowed, language->name));
}

static void refuse_language(Recipe *recipe, const char *what)
{
    g_autofree char *allowed = g_strjoinv(" or ", recipe->settings->languages);
    refuse(
        recipe, RECIPE_REFUSED,
        g_strdup_printf("This assignment takes %s source files, but this is %s.", allowed, what));
}

// Among several languages, one that the suite allows comes first, then one with a main, and then
// the table's order decides. A script beside a C++ program is thus a stray file.
static const Language *choose_language(const Recipe *recipe, const FileSet *submitted)
{
    const Language *best = NULL;
    bool mixed = false;
    for (size_t i = 0; i < fileset_count(submitted); i++) {
        const Language *language = language_of_file(fileset_at(submitted, i)->name);
        mixed |= best && language && language != best;
        best = language ? language : best;
    }
    int best_rank = -1;
    for (size_t i = 0; mixed && i < fileset_count(submitted); i++) {
        const File *file = fileset_at(submitted, i);
        const Language *language = language_of_file(file->name);
        if (!language)
            continue;
        // Compiled sources need no main of their own: it may be in the instructor's driver.
        bool starts = language->start == START_LINKED || source_has_main(language, file);
        int rank = 2 * is_allowed(recipe, language) + starts;
        if (rank > best_rank || (rank == best_rank && language < best)) {
            best = language;
            best_rank = rank;
        }
    }
    return best;
}

static bool is_mac_program(Slice content)
{
    return content.length >= 4 && memcmp(content.data, "\xcf\xfa\xed\xfe", 4) == 0;
}

// What an earlier build left behind must not stand in for this one.
static bool is_stale(const Language *language, const File *file)
{
    bool is_product = language && language->start != START_SCRIPT &&
                      fnmatch(language->product, file->name, 0) == 0;
    return is_product || g_str_has_suffix(file->name, ".gch") ||
           is_mac_program(slice_of_bytes(file->content));
}

// An LMS, a browser or a class folder renames files, but javac insists on the class's name.
static char *name_to_build(const Recipe *recipe, const FileSet *submitted, const File *file)
{
    const Language *language = recipe->language;
    bool is_java =
        language && language->start == START_CLASS && language_takes(language, file->name);
    g_autofree char *proper = is_java ? source_java_file_name(file) : NULL;
    if (!proper)
        return g_strdup(file->name);
    const char *slash = strrchr(file->name, '/');
    g_autofree char *name =
        g_strdup_printf("%.*s%s", slash ? (int)(slash + 1 - file->name) : 0, file->name, proper);
    bool is_free = !fileset_get(submitted, name) && !fileset_get(recipe->own_files, name);
    return is_free ? g_steal_pointer(&name) : g_strdup(file->name);
}

// GCC and Python pass over a byte order mark, but javac stops at it.
static GBytes *content_to_build(const File *file)
{
    const Language *language = language_of_file(file->name);
    Slice text;
    if (language && language->start == START_CLASS &&
        saved_text_open(file->name, slice_of_bytes(file->content), &text, NULL))
        return g_bytes_new(text.data, text.length);
    return g_bytes_ref(file->content);
}

static void gather_files(Recipe *recipe, const FileSet *submitted)
{
    for (size_t i = 0; i < fileset_count(submitted); i++) {
        const File *file = fileset_at(submitted, i);
        g_autofree char *name = name_to_build(recipe, submitted, file);
        g_autoptr(GBytes) content = content_to_build(file);
        if (!is_stale(recipe->language, file) && !fileset_get(recipe->settings->files, name))
            fileset_put(recipe->own_files, name, content);
    }
    fileset_put_all(recipe->files, recipe->own_files);
    fileset_put_all(recipe->files, recipe->settings->files);
}

static void list_sources(Recipe *recipe)
{
    bool linked = recipe->language->start == START_LINKED;
    for (size_t i = 0; i < fileset_count(recipe->files); i++) {
        const char *name = fileset_at(recipe->files, i)->name;
        bool is_given_object =
            linked && g_str_has_suffix(name, ".o") && fileset_get(recipe->settings->files, name);
        if (is_given_object || language_takes(recipe->language, name))
            g_ptr_array_add(recipe->sources, g_strdup(name));
    }
    // Beginners write #include "board.cpp", which compiles it already.
    for (guint i = recipe->sources->len; linked && recipe->sources->len <= SOURCES_MAX && i-- > 0;)
        if (recipe->sources->len > 1 && entry_point_is_pulled_in(recipe, recipe->sources->pdata[i]))
            g_ptr_array_remove_index(recipe->sources, i);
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

static void plan_sources(Recipe *recipe)
{
    recipe->kind = RECIPE_SOURCES;
    list_sources(recipe);
    g_autofree char *utf16 = find_utf16_source(recipe);
    if (!is_allowed(recipe, recipe->language))
        refuse_language(recipe, recipe->language->title);
    else if (utf16)
        refuse(recipe, RECIPE_REFUSED,
               g_strdup_printf("%s is saved as UTF-16; save it as UTF-8.", utf16));
    else if (recipe->sources->len > SOURCES_MAX)
        refuse(recipe, RECIPE_REFUSED,
               g_strdup_printf("There are more than %d source files.", SOURCES_MAX));
    else
        entry_point_settle(recipe);
}

static void plan_executable(Recipe *recipe, const FileSet *submitted)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GPtrArray) executables = g_ptr_array_new();
    for (size_t i = 0; i < fileset_count(submitted); i++) {
        const File *file = fileset_at(submitted, i);
        Slice content = slice_of_bytes(file->content);
        g_ptr_array_add(all, file->name);
        if (language_is_executable(content.data, content.length) &&
            !g_str_has_suffix(file->name, ".o"))
            g_ptr_array_add(executables, file->name);
    }

    g_autofree char *names = text_list(executables->len ? executables : all);
    if (all->len == 0) {
        refuse(recipe, RECIPE_NOTHING, g_strdup("There is no file to grade."));
    } else if (executables->len == 0) {
        refuse(recipe, RECIPE_NOTHING,
               g_strdup_printf("There is no source file and no Linux program, only %s.", names));
    } else if (!is_allowed(recipe, NULL)) {
        refuse_language(recipe, "a ready-made program");
    } else if (executables->len > 1) {
        refuse(recipe, RECIPE_REFUSED,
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

Recipe *recipe_new(const FileSet *submitted, const BuildSettings *settings)
{
    Recipe *recipe = g_new(Recipe, 1);
    *recipe = (Recipe){
        .kind = RECIPE_COMMAND,
        .settings = settings,
        .files = fileset_new(),
        .own_files = fileset_new(),
        .sources = g_ptr_array_new_with_free_func(g_free),
    };
    if (settings->run && fileset_count(submitted) > 0) {
        gather_files(recipe, submitted);
        return recipe;
    }

    recipe->language = choose_language(recipe, submitted);
    // A header is the whole submission where the instructor's driver includes it.
    if (!recipe->language && has_header(submitted))
        recipe->language = choose_language(recipe, settings->files);
    if (recipe->language) {
        gather_files(recipe, submitted);
        plan_sources(recipe);
    } else {
        plan_executable(recipe, submitted);
    }
    return recipe;
}

void recipe_free(Recipe *recipe)
{
    if (!recipe)
        return;
    fileset_free(recipe->files);
    fileset_free(recipe->own_files);
    g_ptr_array_unref(recipe->sources);
    g_free(recipe->main);
    g_free(recipe->problem);
    g_free(recipe->note);
    g_free(recipe);
}
