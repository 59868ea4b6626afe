#include "author/unit_tests.h"

#include "author/calls.h"
#include "author/reference.h"
#include "base/disk.h"
#include "base/search.h"
#include "base/text.h"
#include "source/frameworks/report.h"
#include "suite/yaml_text.h"

#define WORD_OF_A_CHECK                                                                            \
    "(?i)assert|expect|check|require|verify|raise|throw$|fail|exit|timeout|score"

typedef struct {
    Arena *arena;
    const Suite *suite;
    const char *path;
    BuildSettings build;
    GPtrArray *companions; // NAME=PATH of the files beside it that come along
    Reference *reference;
    GArray *cases;
} TestFile;

static bool is_opened_by(const Source *source, const char *name)
{
    for (int at = 0; at < source->code->count; at++) {
        g_autofree char *text = slice_to_string(code_quoted(source->code, at));
        if (g_str_equal(text + (*text == '/'), name))
            return true;
    }
    return false;
}

static bool is_needed_by(const Source *source, const char *name)
{
    if (language_of_code(name))
        return source->language->is_script && language_of_file(name) == source->language &&
               (g_str_equal(name, "conftest.py") || source->language->uses(source, name));
    return is_opened_by(source, name);
}

// What a student hands in must never come along, or it would take the place of theirs.
static bool is_of_a_solution(const Suite *suite, const char *path, const char *name)
{
    g_autofree char *real = disk_resolve(path);
    g_autofree char *reference = suite->reference ? disk_resolve(suite->reference) : NULL;
    g_autoptr(Submission) solution =
        reference ? submission_load((char *[]){reference, NULL}, NULL, NULL) : NULL;
    return !solution || g_strcmp0(real, reference) == 0 || fileset_get(solution->files, name) ||
           (suite->build.required_files &&
            g_strv_contains((const char *const *)suite->build.required_files, name));
}

// Returns its content, borrowed; or NULL if there is no such file, or the build has one already.
static GBytes *take_along(TestFile *tests, const char *name)
{
    g_autofree char *path = suite_path_beside(tests->path, name);
    g_autoptr(GBytes) content = disk_read(path, SUITE_MAX_FILE_BYTES, NULL);
    if (!content || fileset_get(tests->build.files, name))
        return NULL;
    fileset_put(tests->build.files, name, content);
    g_ptr_array_add(tests->companions,
                    arena_keep(tests->arena, g_strconcat(name, "=", path, NULL), g_free));
    return content;
}

// No package has Unity, so a course keeps it where its tests include it from.
static void add_unity(TestFile *tests, const Source *source)
{
    static const char *const endings[] = {".h", ".c", "_internals.h"};
    const char *header = source_import_like(source, "*unity.h");
    for (size_t i = 0; header && !strchr("./", *header) && i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *name =
            g_strdup_printf("%.*s%s", (int)(strrchr(header, '.') - header), header, endings[i]);
        take_along(tests, name);
    }
}

// Python's helper modules and conftest.py, and the data that a test opens by its name.
static void add_companions(TestFile *tests, const File *file)
{
    g_autoptr(Source) source = source_read(file, NULL);
    g_autofree char *folder = g_path_get_dirname(tests->path);
    g_autoptr(GDir) listing = source ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        bool is_wanted = is_needed_by(source, name) && !is_of_a_solution(tests->suite, path, name);
        GBytes *content = is_wanted ? take_along(tests, name) : NULL;
        if (content)
            add_companions(tests, &(File){(char *)name, content});
    }
}

static bool read_test_file(TestFile *tests, GError **error)
{
    File *file = ARENA_NEW(tests->arena, File);
    *file =
        (File){arena_keep(tests->arena, g_path_get_basename(tests->path), g_free),
               arena_keep_bytes(tests->arena, disk_read(tests->path, SUITE_MAX_FILE_BYTES, error))};
    if (!file->content)
        return false;
    BuildSettings *build = &tests->build;
    *build = tests->suite->build;
    g_autoptr(Source) source = source_read(file, NULL);
    build->framework = framework_of(source);
    build->tests = file;
    if (!build->framework)
        return fail(error, FAULT_CALLER,
                    "%s holds no tests of " FRAMEWORK_TITLES "; name such a file, saved as UTF-8",
                    tests->path);
    if (build->run)
        return fail(error, FAULT_CALLER,
                    "unit tests do not go with the suite's `run`, since pegmark starts them "
                    "itself; remove that");
    build->files =
        arena_keep(tests->arena, fileset_overlay(build->files, NULL), (GDestroyNotify)fileset_free);
    fileset_put(build->files, file->name, file->content);
    add_unity(tests, source);
    add_companions(tests, file);
    text_sort(tests->companions);
    return true;
}

// Without an `id`, it lists the tests.
static Case case_to_try(const TestFile *tests, const char *id)
{
    Case test = *tests->suite->defaults;
    test.build = &tests->build;
    test.checks = (Checks){.unit_test = test.name = (char *)id,
                           .exit_code = EXIT_CODE_ANY,
                           .memory_check = id && test.checks.memory_check};
    return test;
}

static GBytes *list_tests(const TestFile *tests, GError **error)
{
    Case listing = case_to_try(tests, NULL);
    g_autoptr(Outcome) outcome = reference_run(tests->reference, &listing, error);
    if (!outcome)
        return NULL;
    GBytes *report = fileset_get(outcome->files, FRAMEWORK_REPORT);
    if (test_report_find(slice_of_bytes(report), "listed"))
        return g_bytes_ref(report);
    const char *failure = test_report_find(slice_of_bytes(report), "failed");
    g_autofree char *words = text_from_bytes(slice_trim(slice_of_string(failure)), 2 * KB);
    g_autofree char *shown = runner_hide_paths(words);
    g_autofree char *complaint = reference_complaint(outcome);
    fail(error, FAULT_CALLER,
         "%s finds no test in %s with the reference; correct one of the two%s%s%s",
         tests->build.framework->title, tests->path, failure ? "\n" : "", shown, complaint);
    return NULL;
}

static void add_file_of_suite(GStrvBuilder *files, const Suite *suite, const Node *name,
                              const Node *typed, const char *own_name)
{
    g_autofree char *path = suite_path_beside(suite->path, typed->text);
    g_autofree char *base = name ? g_strdup(name->text) : g_path_get_basename(path);
    g_autofree char *pair = g_strconcat(base, "=", path, NULL);
    if (!g_str_equal(base, own_name))
        g_strv_builder_add(files, pair);
}

// A case's `build.files` take the place of the suite's, so they name those too.
static GStrv list_build_files(const TestFile *tests)
{
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    const Node *list = node_get(node_get(tests->suite->document->root, "build"), "files");
    size_t count = !list || node_is_blank(list) ? 0 : list->kind == NODE_LIST ? list->count : 1;
    for (size_t i = 0; i < count; i++) {
        const Node *item = list->kind == NODE_LIST ? list->items[i] : list;
        if (item->kind == NODE_TEXT)
            add_file_of_suite(files, tests->suite, NULL, item, tests->build.tests->name);
        for (size_t k = 0; item->kind == NODE_MAP && k < item->count; k++)
            add_file_of_suite(files, tests->suite, item->keys[k], item->items[k],
                              tests->build.tests->name);
    }
    for (guint i = 0; i < tests->companions->len; i++)
        g_strv_builder_add(files, tests->companions->pdata[i]);
    g_strv_builder_add(files, tests->path);
    return arena_keep(tests->arena, g_strv_builder_end(files), (GDestroyNotify)g_strfreev);
}

static bool is_in_suite(const TestFile *tests, const char *name)
{
    for (guint i = 0; i < tests->suite->cases->len; i++) {
        const Case *test = tests->suite->cases->pdata[i];
        if (g_strcmp0(test->checks.unit_test, name) == 0 &&
            g_str_equal(test->build->tests->name, tests->build.tests->name))
            return true;
    }
    return false;
}

static bool is_taken(const TestFile *tests, const char *name)
{
    for (guint i = 0; i < tests->cases->len; i++)
        if (g_str_equal(g_array_index(tests->cases, NewCase, i).name, name))
            return true;
    return cases_find(tests->suite->cases, name) != NULL;
}

// Students see the name of a hidden case, so that says nothing of its test.
static char *name_for(const TestFile *tests, const char *id, bool is_hidden)
{
    if (!is_hidden && !suite_name_mistake(id))
        return is_taken(tests, id) ? g_strconcat(tests->build.tests->name, ": ", id, NULL)
                                   : g_strdup(id);
    g_autofree char *stem = framework_name_without_values(tests->build.framework, id, id);
    for (int number = 1;; number++) {
        g_autofree char *name = is_hidden ? g_strdup_printf("hidden-%d", number)
                                          : g_strdup_printf("%s #%d", stem ?: "test", number);
        if (!is_taken(tests, name))
            return g_steal_pointer(&name);
    }
}

static bool has_other_tests(const BuildSettings *build)
{
    guint count = 0;
    for (size_t i = 0; i < fileset_count(build->files); i++) {
        g_autoptr(Source) source = source_read(fileset_at(build->files, i), NULL);
        count += framework_of(source) != NULL;
    }
    return count > 1;
}

// `rest` is the report after the entry that lists the test.
static void add_case(TestFile *tests, const char *id, Slice rest, NewCase wanted)
{
    for (const char *key, *value;
         test_report_next(&rest, &key, &value) && !g_str_equal(key, "listed");) {
        wanted.hidden |= g_str_equal(key, "hidden");
        if (g_str_equal(key, "points"))
            wanted.points = (Points)(MAX(g_ascii_strtod(value, NULL), 0) * POINTS_ONE + 0.5);
        if (g_str_equal(key, "description") && *value && !wanted.description)
            wanted.description = arena_keep(tests->arena, text_label(value), g_free);
    }
    wanted.name = arena_keep(tests->arena, name_for(tests, id, wanted.hidden), g_free);
    g_autofree char *full_id = has_other_tests(&tests->build)
                                   ? g_strconcat(tests->build.tests->name, "::", id, NULL)
                                   : g_strdup(id);
    g_autoptr(GString) entry = g_string_new("test: ");
    yaml_text_append(entry, slice_of_string(full_id));
    new_case_add_entry(tests->arena, &wanted, entry->str);
    g_array_append_val(tests->cases, wanted);
}

static bool add_listed(TestFile *tests, Slice report, const NewCase *model, GPtrArray *left_out,
                       GError **error)
{
    for (const char *key, *id; test_report_next(&report, &key, &id);) {
        if (!g_str_equal(key, "listed") || is_in_suite(tests, id))
            continue;
        Case test = case_to_try(tests, id);
        g_autoptr(Outcome) outcome = reference_run(tests->reference, &test, error);
        g_auto(Assessment) assessment = {0};
        if (!outcome || !reference_assess(tests->reference, &test, outcome, &assessment, error))
            return false;
        g_autofree char *label = text_label(id);
        if (assessment.reason)
            g_ptr_array_add(
                left_out,
                arena_keep(tests->arena,
                           g_strdup_printf("%s was left out, since with the reference %s.", label,
                                           assessment.reason),
                           g_free));
        else
            add_case(tests, id, report, *model);
    }
    return true;
}

GArray *cases_for_unit_tests(Arena *arena, const char *suite_path, Runner *runner, const char *path,
                             const NewCase *model, GPtrArray *left_out, GError **error)
{
    g_autoptr(Suite) suite = suite_load(suite_path, SUITE_FOR_RECORDING, error);
    if (!suite)
        return NULL;
    g_autoptr(Reference) reference = reference_new(suite, runner);
    TestFile tests = {arena,
                      suite,
                      path,
                      .companions = arena_array(arena),
                      .reference = reference,
                      .cases = arena_keep(arena, g_array_new(FALSE, FALSE, sizeof(NewCase)),
                                          (GDestroyNotify)g_array_unref)};
    // A file in which the framework finds no test may still have examples for Python's doctest.
    GError **problem = file_may_hold_doctests(path) ? NULL : error;
    g_autoptr(GBytes) report = read_test_file(&tests, problem) ? list_tests(&tests, problem) : NULL;
    if (!report)
        return problem
                   ? NULL
                   : cases_for_doctests(arena, suite_path, runner, path, model, left_out, error);
    NewCase wanted = *model;
    wanted.build_files = list_build_files(&tests);
    wanted.ignores_stdout = true;
    if (!add_listed(&tests, slice_of_bytes(report), &wanted, left_out, error))
        return NULL;
    if (tests.cases->len == 0)
        fail(error, FAULT_CALLER,
             "%s holds no test that the suite lacks%s; nothing was changed%s%s", path,
             left_out->len ? " and the reference passes" : "", left_out->len ? "\n" : "",
             left_out->len ? (char *)left_out->pdata[0] : "");
    return tests.cases->len > 0 ? tests.cases : NULL;
}

// A function of the instructor's may do the checking.
static bool may_check(const Source *source, int token, const GPtrArray *sources)
{
    if (code_at(source->code, token).kind != TOKEN_WORD || source_names_definition(source, token))
        return false;
    g_autofree char *word = slice_to_string(code_at(source->code, token).text);
    for (guint i = 0; i < sources->len; i++)
        if (source_find_definition(sources->pdata[i], word) >= 0)
            return true;
    return search_has(WORD_OF_A_CHECK, word);
}

bool unit_test_seems_to_check_nothing(const Case *test)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
    for (size_t i = 0; i < fileset_count(test->build->files); i++)
        if (language_of_code(fileset_at(test->build->files, i)->name))
            g_ptr_array_add(sources, source_read(fileset_at(test->build->files, i), NULL));
    g_autoptr(Source) source = source_read(test->build->tests, NULL);
    g_autofree char *name = search_first("(\\w+)(?:\\[.*)?$", test->checks.unit_test, NULL);
    int index =
        name && source->language != &LANGUAGE_CXX ? source_find_definition(source, name) : -1;
    const Definition *own = source_definition(source, index);
    // Its annotations lie between the definition before it and its name.
    const Definition *before = source_definition(source, index - 1);
    int first = !own || !before ? 0 : before->last < own->name ? before->last : before->first;
    bool is_whole_file = !own || source_next_definition(source, index + 1, name) >= 0;
    for (int at = is_whole_file ? 0 : first;
         at <= (is_whole_file ? source->code->count : own->last); at++)
        if (!source_import_at(source, at) && may_check(source, at, sources))
            return false;
    return true;
}
