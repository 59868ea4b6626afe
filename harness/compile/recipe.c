#include "compile/recipe.h"

#include "base/text.h"
#include "compile/source.h"
#include "suite/saved_text.h"

#include <fnmatch.h>

enum {
    NAMES_SHOWN_MAX = 5,
    SOURCES_MAX = 500,
};

static char *list_names(const GPtrArray *names)
{
    GString *list = g_string_new(NULL);
    guint shown = MIN(names->len, NAMES_SHOWN_MAX);
    for (guint i = 0; i < shown; i++) {
        g_autofree char *name = text_label(names->pdata[i]);
        g_string_append_printf(list, "%s%s",
                               i == 0               ? ""
                               : i + 1 < names->len ? ", "
                                                    : " and ",
                               name);
    }
    if (shown < names->len)
        g_string_append_printf(list, " and %u more", names->len - shown);
    return g_string_free(list, FALSE);
}

static void refuse(Recipe *recipe, RecipeKind kind, char *problem)
{
    recipe->kind = kind;
    recipe->problem = problem;
}

static File file_named(const Recipe *recipe, char *name)
{
    return (File){name, fileset_get(recipe->files, name)};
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

static bool is_source_of(const Language *language, const char *name)
{
    const Language *own = language_of_file(name);
    return own && own->start == language->start;
}

// What an earlier build left behind must not stand in for this one.
static bool is_stale(const Language *language, const char *name)
{
    return g_str_has_suffix(name, ".gch") ||
           (!is_source_of(language, name) && fnmatch(language->product, name, 0) == 0);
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
    const Language *language = recipe->language;
    for (size_t i = 0; i < fileset_count(submitted); i++) {
        const File *file = fileset_at(submitted, i);
        // An LMS, a browser or a class folder renames files, but javac insists on the class's name.
        g_autofree char *proper = NULL;
        if (language && language->start == START_CLASS && fileset_count(submitted) == 1)
            proper = source_java_file_name(file);
        const char *name = proper ? proper : file->name;
        g_autoptr(GBytes) content = content_to_build(file);
        if (!(language && is_stale(language, name)) && !fileset_get(recipe->settings->files, name))
            fileset_put(recipe->own_files, name, content);
    }
    fileset_put_all(recipe->files, recipe->own_files);
    fileset_put_all(recipe->files, recipe->settings->files);
}

static bool is_pulled_in(const Recipe *recipe, const char *name)
{
    for (size_t i = 0; i < fileset_count(recipe->files); i++) {
        const File *file = fileset_at(recipe->files, i);
        bool is_code = is_source_of(recipe->language, file->name) || language_is_header(file->name);
        if (is_code && !g_str_equal(file->name, name) &&
            source_pulls_in(recipe->language, file, name))
            return true;
    }
    return false;
}

static void list_sources(Recipe *recipe)
{
    bool linked = recipe->language->start == START_LINKED;
    for (size_t i = 0; i < fileset_count(recipe->files); i++) {
        const char *name = fileset_at(recipe->files, i)->name;
        bool is_given_object =
            linked && g_str_has_suffix(name, ".o") && fileset_get(recipe->settings->files, name);
        if (is_given_object || is_source_of(recipe->language, name))
            g_ptr_array_add(recipe->sources, g_strdup(name));
    }
    // Beginners write #include "board.cpp", which compiles it already.
    for (guint i = recipe->sources->len; linked && recipe->sources->len <= SOURCES_MAX && i-- > 0;)
        if (recipe->sources->len > 1 && is_pulled_in(recipe, recipe->sources->pdata[i]))
            g_ptr_array_remove_index(recipe->sources, i);
}

static bool is_main_script(const Recipe *recipe, const char *name)
{
    return recipe->language->start == START_SCRIPT && fnmatch("[Mm]ain.*", name, 0) == 0;
}

// The sources among `owners` that have a main. The names are borrowed.
static GPtrArray *find_mains(const Recipe *recipe, const FileSet *owners)
{
    GPtrArray *mains = g_ptr_array_new();
    for (guint i = 0; i < recipe->sources->len; i++) {
        File file = file_named(recipe, recipe->sources->pdata[i]);
        if (fileset_get(owners, file.name) &&
            (is_main_script(recipe, file.name) || source_has_main(recipe->language, &file)))
            g_ptr_array_add(mains, file.name);
    }
    return mains;
}

static char *describe_rivals(const GPtrArray *mains)
{
    g_autofree char *names = list_names(mains);
    return g_strdup_printf("%s each have a main, but a program can have only one. Hand in only the "
                           "one that you mean.",
                           names);
}

char *recipe_describe_rival_mains(const Recipe *recipe)
{
    g_autoptr(GPtrArray) mains = find_mains(recipe, recipe->files);
    return mains->len > 1 ? describe_rivals(mains) : NULL;
}

// The linker prefers the instructor's main to a weak one, and no line of the student's moves.
static void yield_to_driver(Recipe *recipe)
{
    g_autoptr(GPtrArray) drivers = find_mains(recipe, recipe->settings->files);
    if (drivers->len == 0)
        return;
    g_autoptr(GPtrArray) mains = find_mains(recipe, recipe->own_files);
    for (guint i = 0; i < mains->len; i++) {
        Slice source = slice_of_bytes(fileset_get(recipe->files, mains->pdata[i]));
        GString *weakened = g_string_new_len(source.data, (gssize)source.length);
        g_string_append(weakened, "\n\n#pragma weak main\n");
        g_autoptr(GBytes) content = g_string_free_to_bytes(weakened);
        fileset_put(recipe->files, mains->pdata[i], content);
    }
}

static GPtrArray *find_starting_points(const Recipe *recipe)
{
    g_autoptr(GPtrArray) drivers = find_mains(recipe, recipe->settings->files);
    if (drivers->len > 0)
        return g_steal_pointer(&drivers);
    GPtrArray *mains = find_mains(recipe, recipe->own_files);
    if (recipe->language->start != START_SCRIPT)
        return mains;

    // Any script can start a program, but one that another imports is a module, even if it has a
    // main for testing itself.
    for (int attempt = 0; attempt < 2; attempt++) {
        for (guint i = mains->len; i-- > 0;)
            if (!is_main_script(recipe, mains->pdata[i]) && is_pulled_in(recipe, mains->pdata[i]))
                g_ptr_array_remove_index(mains, i);
        if (mains->len == 0 && attempt == 0)
            g_ptr_array_extend(mains, recipe->sources, NULL, NULL);
    }
    return mains;
}

static void choose_main(Recipe *recipe)
{
    g_autoptr(GPtrArray) mains = find_starting_points(recipe);
    if (mains->len > 1) {
        refuse(recipe, RECIPE_REFUSED, describe_rivals(mains));
        return;
    }
    if (mains->len == 1) {
        File file = file_named(recipe, mains->pdata[0]);
        recipe->main = recipe->language->start == START_CLASS
                           ? source_main_class(recipe->language, &file)
                           : g_strdup(file.name);
    }
    if (!recipe->main)
        refuse(recipe, RECIPE_REFUSED, g_strdup(RECIPE_NO_MAIN));
}

// A compiler answers UTF-16 with pages of errors that never name the cause.
static char *find_utf16_source(const Recipe *recipe)
{
    for (guint i = 0; i < recipe->sources->len; i++) {
        File file = file_named(recipe, recipe->sources->pdata[i]);
        if (!saved_text_open(file.name, slice_of_bytes(file.content), &(Slice){0}, NULL))
            return text_label(file.name);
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
    else if (recipe->language->start == START_LINKED)
        yield_to_driver(recipe);
    else
        choose_main(recipe);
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

    g_autofree char *names = list_names(executables->len ? executables : all);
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
    g_free(recipe);
}
