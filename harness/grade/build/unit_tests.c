#include "grade/build/unit_tests.h"

#include "base/search.h"
#include "base/text.h"
#include "grade/build/compiler.h"
#include "grade/build/stand_ins.h"
#include "grade/build/test_recipe.h"
#include "grade/build/warnings.h"

// javac tells of some errors only when others are gone.
enum {
    MENDINGS_MAX = 3,
};

bool unit_tests_check_host(Runner *runner, const Framework *framework, GError **error)
{
    if (!framework->package)
        return true;
    g_autoptr(Outcome) probe = compiler_run(runner, framework->probe, NULL, NULL, error);
    return probe && (outcome_exited(probe, 0) ||
                     fail(error, FAULT_HOST,
                          "the unit tests need %s; install it (on Debian: sudo apt-get install %s)",
                          framework->title, framework->package));
}

// The tests are C++ even where the submission is C, and the flags for that then do not suit them.
static Outcome *compile_one(Runner *runner, const Program *program, const Recipe *recipe,
                            const char *name, GError **error)
{
    const Framework *framework = program->settings->framework;
    const Language *language = framework ? language_of_file(name) : recipe->language;
    // The framework's main is slow to compile, so it gets few flags, and is the same for many
    // builds.
    const char *unfit = g_str_equal(name, FRAMEWORK_MAIN)
                            ? "^-(?!std=\\w+\\+\\+|[DImU])|_GLIBCXX_ASSERTIONS"
                        : g_str_equal(name, FRAMEWORK_PART ".c") ? "^-(?![Im])"
                        : language != recipe->language ? "^-(std=|W|pedantic|ansi|fpermissive)"
                                                       : NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    bool fits = true;
    for (char **flag = program->flags; *flag; flag++) {
        fits = unfit && **flag == '-' ? !search_has(unfit, *flag) : fits;
        if (fits)
            g_strv_builder_add(builder, *flag);
    }
    if (framework)
        g_strv_builder_addv(builder, (const char **)framework->compile_flags);
    g_auto(GStrv) flags = g_strv_builder_end(builder);
    Recipe as_its_language = *recipe;
    as_its_language.language = language;
    return compiler_compile_alone(runner, &as_its_language, name, flags, error);
}

Outcome *program_compile_alone(Runner *runner, const Program *program, const char *name,
                               GError **error)
{
    return compile_one(runner, program, program->recipe, name, error);
}

// Adds the file's object. Otherwise it gives false, and the compiler's outcome unless that is an
// error.
static bool add_object(Runner *runner, const Program *program, const Recipe *recipe,
                       const char *name, Recipe *objects, Outcome **failed, GError **error)
{
    bool is_source = language_of_file(name) != NULL;
    g_autoptr(Outcome) object =
        is_source ? compile_one(runner, program, recipe, name, error) : NULL;
    if (is_source && (!object || !outcome_exited(object, 0) || fileset_count(object->files) == 0)) {
        *failed = g_steal_pointer(&object);
        return false;
    }
    if (object)
        program_note_warnings(program, object);
    g_autofree char *object_name = g_strconcat(name, ".o", NULL);
    recipe_add_source(objects, object_name,
                      object ? fileset_at(object->files, 0)->content
                             : fileset_get(recipe->files, name));
    return true;
}

static Outcome *link_objects(Runner *runner, const Program *program, const Recipe *objects,
                             const char *flag, GError **error)
{
    g_auto(GStrv) libraries =
        compiler_flags_and(program->flags, program->settings->framework->link_flags);
    g_auto(GStrv) flags = compiler_flags_and(libraries, (const char *[]){"-w", flag, NULL});
    return compiler_compile(runner, objects, flags, error);
}

// The instructor's other files come in first, as from a library, and stand-ins do for the rest.
static Outcome *link_what_lacks(Runner *runner, Program *program, const Recipe *recipe,
                                const GPtrArray *spare, Recipe *objects, GError **error)
{
    for (guint i = 0; i < spare->len; i++) {
        g_autoptr(Outcome) failed = NULL;
        if (!add_object(runner, program, recipe, spare->pdata[i], objects, &failed, error) &&
            !failed)
            return NULL;
    }
    g_autoptr(Outcome) readable = link_objects(runner, program, objects, "-Wl,-zmuldefs", error);
    if (!readable || outcome_exited(readable, 0))
        return g_steal_pointer(&readable);
    g_autoptr(Outcome) mangled =
        link_objects(runner, program, objects, "-Wl,-zmuldefs,--no-demangle", error);
    if (!mangled)
        return NULL;
    program->undefined = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) source =
        stand_ins_for_symbols(readable->errors, mangled->errors, program->undefined);
    g_autofree char *name = g_strconcat("pegmark_undefined", *objects->language->extensions, NULL);
    recipe_add_source(objects, name, source);
    return link_objects(runner, program, objects, "-Wl,-zmuldefs", error);
}

// Each source is compiled by itself, so that a class shares the tests' objects where it can. The
// student's come first: an error there needs no more.
static Outcome *compile_native(Runner *runner, Program *program, const Recipe *recipe,
                               const GPtrArray *spare, GError **error)
{
    g_autoptr(Recipe) objects = recipe_new(NULL);
    objects->language =
        recipe->language == &LANGUAGE_CXX ? &LANGUAGE_CXX : program->settings->framework->language;
    bool has_own_source = false;
    for (int is_own = 1; is_own >= 0; is_own--) {
        for (guint i = 0; i < recipe->sources->len; i++) {
            const char *name = recipe->sources->pdata[i];
            Outcome *failed = NULL;
            if ((fileset_get(recipe->own_files, name) != NULL) != is_own)
                continue;
            if (!add_object(runner, program, recipe, name, objects, &failed, error))
                return failed;
            has_own_source |= is_own;
        }
    }
    g_autoptr(Outcome) linked = link_objects(runner, program, objects, NULL, error);
    Slice errors = slice_of_bytes(linked ? linked->errors : NULL);
    // Stand-ins must not take the place of a whole source that was left out for its errors.
    bool lacks_names = linked && slice_contains(errors, "undefined reference") &&
                       !slice_contains(errors, "multiple definition") &&
                       (has_own_source || !recipe->is_narrowed);
    return lacks_names ? link_what_lacks(runner, program, recipe, spare, objects, error)
                       : g_steal_pointer(&linked);
}

static Outcome *compile_together(Runner *runner, const Program *program, Recipe *recipe,
                                 GError **error)
{
    const char *tests = program->settings->tests->name;
    for (int round = 1;; round++) {
        g_autoptr(Outcome) outcome = compiler_compile(runner, recipe, program->flags, error);
        bool may_mend = outcome && outcome_exited(outcome, 1) && recipe->language->mend_tests &&
                        round <= MENDINGS_MAX;
        g_autoptr(GBytes) mended =
            may_mend
                ? recipe->language->mend_tests(
                      &(File){(char *)tests, fileset_get(recipe->files, tests)}, outcome->errors)
                : NULL;
        if (!mended)
            return g_steal_pointer(&outcome);
        fileset_put(recipe->files, tests, mended);
    }
}

// GCC quotes a line after a bar, and javac above a caret.
static void drop_quoted_lines(Outcome *outcome)
{
    g_autofree char *errors = slice_to_string(slice_of_bytes(outcome->errors));
    g_auto(GStrv) rest =
        g_regex_split_simple("(?m)^[ \\d]+\\|.*\\n|^.*\\n\\h*\\^\\n", errors, G_REGEX_RAW, 0);
    g_autofree char *joined = g_strjoinv("", rest);
    g_bytes_unref(outcome->errors);
    outcome->errors = bytes_from_string(joined);
}

Outcome *unit_tests_compile(Runner *runner, Program *program, const Recipe *recipe, GError **error)
{
    g_autoptr(GPtrArray) spare = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Recipe) fitted = test_recipe_new(recipe, program->settings, spare);
    g_autoptr(Outcome) outcome =
        (recipe->language->is_native ? compile_native(runner, program, fitted, spare, error)
                                     : compile_together(runner, program, fitted, error));
    if (outcome && program->settings->has_hidden_tests && !program->settings->is_secret)
        drop_quoted_lines(outcome);
    bool may_lack_framework = outcome && !outcome_exited(outcome, 0) &&
                              (!recipe->language->is_native ||
                               slice_contains(slice_of_bytes(outcome->errors), "No such file"));
    return may_lack_framework && !unit_tests_check_host(runner, program->settings->framework, error)
               ? NULL
               : g_steal_pointer(&outcome);
}
