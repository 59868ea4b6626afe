#include "grade/build/plan.h"

#include "base/search.h"
#include "base/text.h"
#include "grade/build/calls.h"
#include "grade/build/headers.h"
#include "grade/build/required.h"

#define MAC_PROGRAM "\xcf\xfa\xed\xfe"
#define MAIN_NAME "(?i)(^|/)_*main_*\\.\\w+$"
#define SCRAP_NAME                                                                                 \
    "(?i)(?<![a-z])(old|copy|backup|bak|orig|te?mp|draft|scratch|untitled|conftest|setup)(?![a-z]" \
    ")|tests?(?![a-z])|\\btest|\\(\\d+\\)"

enum {
    SOURCES_MAX = 500,
};

typedef struct {
    char *name;
    bool signs[6];
    size_t size;
} RankedFile;

// The signs that a file is the one meant, the strongest first. No number of weaker signs outweighs
// a stronger one. They only decide what is tried first, and which of two equally good programs is
// kept.
static RankedFile rank(const Recipe *recipe, const BuildSettings *settings, const File *file)
{
    return (RankedFile){
        file->name,
        {
            required_is_start(settings, file->name),
            !search_has(SCRAP_NAME, file->name),
            search_has(MAIN_NAME, file->name),
            recipe->language && !recipe_file_is_used(recipe, file),
            recipe->language && recipe_has_main(recipe, file),
            !strchr(file->name, '/'),
        },
        g_bytes_get_size(file->content),
    };
}

// Of two alike, the larger is less likely to be an IDE's template or an early copy.
static int likelier_first(const void *a, const void *b)
{
    const RankedFile *left = a, *right = b;
    return memcmp(right->signs, left->signs, sizeof left->signs)
               ?: (right->size > left->size) - (right->size < left->size);
}

void plan_sort_by_likelihood(const Recipe *recipe, const BuildSettings *settings, GPtrArray *names)
{
    g_autoptr(GArray) ranked = g_array_new(FALSE, FALSE, sizeof(RankedFile));
    for (guint i = 0; names->len > 1 && i < names->len; i++) {
        File file = recipe_file(recipe, names->pdata[i]);
        RankedFile ranked_file = rank(recipe, settings, &file);
        g_array_append_val(ranked, ranked_file);
    }
    g_array_sort(ranked, likelier_first);
    for (guint i = 0; i < ranked->len; i++)
        names->pdata[i] = g_array_index(ranked, RankedFile, i).name;
}

// What an earlier build left behind must not stand in for this one.
static bool is_stale(const File *file)
{
    return g_str_has_suffix(file->name, ".gch") ||
           slice_starts_with(slice_of_bytes(file->content), MAC_PROGRAM);
}

static bool takes_a_name_from(const Source *user, const Source *source, const Source *tests)
{
    const Definition *definition;
    for (int i = 0; user && (definition = source_definition(source, i)); i++) {
        g_autofree char *name = slice_to_string(code_at(source->code, definition->name).text);
        if (definition->parent < 0 && code_has(user->code, TOKEN_RUN(name)) &&
            source_find_definition(user, name) < 0 && source_find_definition(tests, name) < 0)
            return true;
    }
    return false;
}

// The student's own tests, their settings and their copy of the framework have no say beside the
// instructor's. But a source may hold both tests and code that is needed.
static bool is_own_test(const File *file, const FileSet *all, const BuildSettings *settings)
{
    if (search_has("(^|/)(conftest\\.py|doctest\\.h|catch\\.hpp|(gtest|gmock|META-INF)/.*|"
                   "unity(_internals)?\\.[ch]|junit-platform\\.properties|pegmark-report)$",
                   file->name))
        return true;
    g_autoptr(Source) source = source_read(file, NULL);
    if (!framework_of(source) || source->language->is_script)
        return false;
    g_autoptr(Source) tests = source_read(settings->tests, NULL);
    for (size_t i = 0; framework_of(source) == settings->framework && i < fileset_count(all); i++) {
        g_autoptr(Source) user = source_read(fileset_at(all, i), NULL);
        if ((fileset_get(settings->files, fileset_at(all, i)->name) || !framework_of(user)) &&
            takes_a_name_from(user, source, tests))
            return false;
    }
    return true;
}

// Where a case names its program, another with a main is no part of it unless something uses that.
static void drop_other_programs(Recipe *base, const BuildSettings *settings)
{
    g_autoptr(Recipe) model = recipe_new_like(base);
    for (size_t i = 0; i < fileset_count(model->own_files); i++) {
        const File *file = fileset_at(model->own_files, i);
        model->language = language_of_file(file->name);
        if (model->language && !model->language->is_script &&
            !required_is_start(settings, file->name) && recipe_has_main(model, file) &&
            !recipe_file_is_used(model, file))
            fileset_remove(base->own_files, file->name);
    }
}

// A recipe with nothing but its files, from which the candidates are copied.
static Recipe *gather_files(const FileSet *submitted, const BuildSettings *settings,
                            const char *copy)
{
    Recipe *base = recipe_new(settings->files);
    base->copy = g_strdup(copy);
    g_autoptr(FileSet) named =
        required_files_settle(submitted, settings, copy, base->notes, &base->problem);
    g_autoptr(FileSet) all = fileset_overlay(named, settings->files);
    for (size_t i = 0; i < fileset_count(all); i++) {
        const File *file = fileset_at(all, i);
        if (!fileset_get(settings->files, file->name) && !is_stale(file) &&
            !(settings->framework && is_own_test(file, all, settings)))
            fileset_put(base->own_files, file->name, file->content);
    }
    FOR_EACH_FILE (file, named) {
        GBytes *given = fileset_get(settings->files, file->name);
        g_autofree char *label = given ? text_label(file->name) : NULL;
        if (given && !g_bytes_equal(given, file->content))
            strings_add(base->notes, "The course's own %s was used in place of yours.", label);
    }
    if (settings->program && !settings->run && !settings->command)
        drop_other_programs(base, settings);
    return base;
}

static Recipe *add_recipe(GPtrArray *recipes, const Recipe *model, RecipeKind kind,
                          const char *start)
{
    Recipe *recipe = recipe_new_like(model);
    recipe->kind = kind;
    recipe->start = g_strdup(start);
    g_ptr_array_add(recipes, recipe);
    return recipe;
}

static void add_refusal(GPtrArray *recipes, const Recipe *model, char *problem)
{
    recipe_refuse(add_recipe(recipes, model, RECIPE_REFUSED, NULL), problem);
}

static void add_sources(GPtrArray *recipes, const Recipe *model, const char *start, guint entry)
{
    Recipe *recipe = add_recipe(recipes, model, RECIPE_SOURCES, start);
    recipe->entry = entry;
    for (size_t i = 0; i < fileset_count(recipe->files); i++)
        if (language_takes(recipe->language, fileset_at(recipe->files, i)->name))
            g_ptr_array_add(recipe->sources, g_strdup(fileset_at(recipe->files, i)->name));
    recipe_prepare(recipe);
}

// It would pass any case that expects nothing, and so could hide the real program's mistake.
static bool is_only_a_helper(const Recipe *model, const char *name)
{
    File file = recipe_file(model, name);
    return recipe_read(model, &file)->only_defines && recipe_file_is_used(model, &file);
}

// The instructor's driver, else each copy of the required file, else any that could be a start. The
// names are borrowed.
static GPtrArray *find_starts(const Recipe *model, const BuildSettings *settings)
{
    const Language *language = model->language;
    bool has_driver = recipe_has_driver(model);
    const FileSet *files = has_driver ? model->given : model->own_files;
    GPtrArray *starts = g_ptr_array_new();
    bool has_required = false;
    FOR_EACH_FILE (file, files) {
        if (!language_takes(language, file->name))
            continue;
        bool may_start = language->is_script && !has_driver ? language_is_program_file(file->name)
                                                            : recipe_has_main(model, file);
        bool is_required = may_start && !has_driver && required_is_start(settings, file->name);
        if (is_required && !has_required)
            g_ptr_array_set_size(starts, 0);
        has_required |= is_required;
        if (is_required || (may_start && !has_required && (has_driver || !settings->program)))
            g_ptr_array_add(starts, file->name);
    }
    plan_sort_by_likelihood(model, settings, starts);
    for (guint i = starts->len; i-- > 0 && starts->len > 1;)
        if (is_only_a_helper(model, starts->pdata[i]))
            g_ptr_array_remove_index(starts, i);
    return starts;
}

static size_t count_files_of(const Language *language, const FileSet *files)
{
    size_t count = 0;
    for (size_t i = 0; i < fileset_count(files); i++)
        count += language ? language_of_file(fileset_at(files, i)->name) == language
                          : language_is_header(fileset_at(files, i)->name);
    return count;
}

// A header is the whole submission where a driver includes it.
static bool is_written_in(const Language *language, const FileSet *submitted,
                          const BuildSettings *settings)
{
    return count_files_of(language, submitted) > 0 ||
           (language->is_native && count_files_of(NULL, submitted) > 0 &&
            (settings->calls || count_files_of(language, settings->files) > 0) &&
            count_files_of(language->sibling, submitted) == 0);
}

// What has no start goes to `unlikely`. For C and C++ the linker has the last word on that.
static void plan_language(GPtrArray *recipes, GPtrArray *unlikely, const Recipe *base,
                          const Language *language, const BuildSettings *settings, bool is_alone)
{
    g_autoptr(Recipe) model = recipe_new_like(base);
    model->language = language;
    if (count_files_of(language, model->files) > SOURCES_MAX) {
        add_refusal(unlikely, model,
                    g_strdup_printf("There are more than %d source files.", SOURCES_MAX));
        return;
    }
    if (settings->framework) {
        add_sources(recipes, model, settings->tests->name, 0);
        return;
    }
    if (settings->calls) {
        g_autoptr(GPtrArray) called = g_ptr_array_new();
        for (size_t i = 0; settings->program && i < fileset_count(model->own_files); i++)
            if (required_is_start(settings, fileset_at(model->own_files, i)->name))
                g_ptr_array_add(called, fileset_at(model->own_files, i)->name);
        calls_add_starts(model, settings->calls, called);
        plan_sort_by_likelihood(model, settings, called);
        for (guint i = 0; i < MIN(called->len, CANDIDATES_MAX); i++)
            add_sources(recipes, model, called->pdata[i], 0);
        return;
    }
    if (language->is_native && is_alone) {
        add_sources(recipes, model, NULL, 0);
        return;
    }
    g_autoptr(GPtrArray) starts = find_starts(model, settings);
    if (language->is_native)
        add_sources(starts->len > 0 ? recipes : unlikely, model, NULL, 0);
    else if (starts->len == 0)
        add_refusal(unlikely, model, g_strdup(RECIPE_NO_MAIN));
    for (guint i = 0; !language->is_native && i < MIN(starts->len, CANDIDATES_MAX); i++) {
        File start = recipe_file(model, starts->pdata[i]);
        for (guint entry = 0; entry < MAX(recipe_read(model, &start)->entries->len, 1); entry++)
            add_sources(recipes, model, start.name, entry);
    }
}

static char *describe_language(const BuildSettings *settings, const char *what)
{
    g_autofree char *allowed = settings->framework   ? g_strdup(settings->framework->language->name)
                               : settings->languages ? g_strjoinv(" or ", settings->languages)
                                                     : g_strdup("only");
    return g_strdup_printf("This assignment takes %s source files, but this is %s.", allowed, what);
}

static void plan_sources(GPtrArray *recipes, const Recipe *base, const BuildSettings *settings)
{
    g_autoptr(GPtrArray) languages = g_ptr_array_new();
    const Language *language, *unwanted = NULL;
    for (size_t i = 0; (language = language_at(i)); i++) {
        bool is_other = settings->program && !language_is_header(settings->program) &&
                        language_of_file(settings->program) != language;
        if (is_other || !is_written_in(language, base->own_files, settings))
            continue;
        if (build_allows(settings, language->name) &&
            (!settings->framework || language_takes(language, settings->tests->name)))
            g_ptr_array_add(languages, (void *)language);
        else
            unwanted = unwanted ?: language;
    }
    GPtrArray *unlikely = g_ptr_array_new();
    for (guint i = 0; i < languages->len; i++)
        plan_language(recipes, unlikely, base, languages->pdata[i], settings, languages->len == 1);
    g_ptr_array_extend_and_steal(recipes, unlikely);
    if (recipes->len == 0 && unwanted)
        add_refusal(recipes, base, describe_language(settings, unwanted->title));
}

static char *describe_nothing(const FileSet *submitted)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (size_t i = 0; i < fileset_count(submitted); i++)
        g_ptr_array_add(all, fileset_at(submitted, i)->name);
    g_autofree char *names = text_list(all);
    return all->len == 0
               ? g_strdup("There is no file to grade.")
               : g_strdup_printf("There is no source file and no Linux program, only %s.", names);
}

static void plan_executables(GPtrArray *recipes, const Recipe *base, const BuildSettings *settings)
{
    g_autoptr(GPtrArray) executables = g_ptr_array_new();
    for (size_t i = 0; i < fileset_count(base->own_files); i++) {
        const File *file = fileset_at(base->own_files, i);
        if (language_is_executable(slice_of_bytes(file->content)) &&
            !g_str_has_suffix(file->name, ".o") &&
            (!settings->program || required_is_start(settings, file->name)))
            g_ptr_array_add(executables, file->name);
    }
    plan_sort_by_likelihood(base, settings, executables);
    bool takes_only_sources = settings->languages || settings->framework || settings->calls;
    if (executables->len > 0 && takes_only_sources)
        add_refusal(recipes, base, describe_language(settings, "a ready-made program"));
    for (guint i = 0; !takes_only_sources && i < MIN(executables->len, CANDIDATES_MAX); i++)
        add_recipe(recipes, base, RECIPE_EXECUTABLE, executables->pdata[i])->main =
            g_strdup(executables->pdata[i]);
}

// A case's own `run` line gets the files as they are, unless a compiler can make a program of them.
static bool is_left_to_shell(const Recipe *base, const BuildSettings *settings)
{
    if (settings->run || settings->command || !settings->is_for_shell)
        return settings->run || settings->command;
    g_autoptr(FileSet) files = fileset_overlay(base->own_files, base->given);
    bool has_main = false;
    for (size_t i = 0; i < fileset_count(files); i++) {
        const File *file = fileset_at(files, i);
        g_autoptr(Source) source = source_read(file, NULL);
        if (framework_of(source) && !source->language->is_script &&
            fileset_get(base->given, file->name))
            return true;
        has_main |= source && !source->language->is_script &&
                    (settings->program ? required_is_start(settings, file->name)
                                       : source->entries->len > 0);
    }
    return !has_main;
}

static GPtrArray *plan_with_copy(const FileSet *submitted, const BuildSettings *settings,
                                 const char *copy)
{
    GPtrArray *recipes = g_ptr_array_new_with_free_func((GDestroyNotify)recipe_free);
    g_autoptr(Recipe) base = gather_files(submitted, settings, copy);
    if (fileset_count(submitted) > 0 && base->problem)
        add_refusal(recipes, base, g_strdup(base->problem));
    else if (fileset_count(submitted) > 0 && is_left_to_shell(base, settings))
        add_recipe(recipes, base, RECIPE_COMMAND, NULL);
    else if (settings->is_for_staff && fileset_get(submitted, "run"))
        add_recipe(recipes, base, RECIPE_EXECUTABLE, "run")->main = g_strdup("run");
    else
        plan_sources(recipes, base, settings);
    if (recipes->len == 0)
        plan_executables(recipes, base, settings);
    if (recipes->len == 0)
        add_recipe(recipes, base, RECIPE_NOTHING, NULL)->problem = describe_nothing(submitted);
    return recipes;
}

// Where files compete for one name, each makes candidates of its own. Never empty.
static GPtrArray *list_copies(const FileSet *submitted, const BuildSettings *settings)
{
    GPtrArray *copies = required_copies(submitted, settings);
    g_autoptr(GPtrArray) headers =
        copies->len > 1 || settings->run ? NULL : headers_list_copies(submitted, settings->files);
    if (copies->len > 1) {
        g_autoptr(Recipe) as_submitted = recipe_new(NULL);
        fileset_put_all(as_submitted->own_files, submitted);
        plan_sort_by_likelihood(as_submitted, settings, copies);
    } else if (headers && headers->len > 0) {
        g_ptr_array_set_size(copies, 0);
        g_ptr_array_extend(copies, headers, NULL, NULL);
    } else if (copies->len == 0) {
        g_ptr_array_add(copies, (char *)"");
    }
    return copies;
}

// Whether only the required name keeps this file from being a candidate.
static bool lacks_only_the_name(const char *name, const BuildSettings *settings)
{
    const Language *language = language_of_file(name);
    return required_may_be(settings, name) && !required_is_start(settings, name) &&
           (settings->program || settings->run || !language || !language->is_native);
}

GPtrArray *plan_recipes(const FileSet *submitted, const BuildSettings *settings, const char *named)
{
    g_autoptr(GPtrArray) copies = list_copies(submitted, settings);
    if (named && fileset_get(submitted, named) && lacks_only_the_name(named, settings))
        g_ptr_array_insert(copies, 0, (char *)named);
    GPtrArray *recipes = plan_with_copy(submitted, settings, copies->pdata[0]);
    for (guint i = 1; i < MIN(copies->len, CANDIDATES_MAX); i++)
        g_ptr_array_extend_and_steal(recipes,
                                     plan_with_copy(submitted, settings, copies->pdata[i]));
    g_ptr_array_set_size(recipes, MIN((int)recipes->len, CANDIDATES_MAX));
    return recipes;
}
