#include "author/unit_tests.h"

#include "author/reference.h"
#include "base/disk.h"
#include "base/text.h"
#include "source/frameworks/report.h"
#include "suite/yaml_text.h"

// For running all of a file's tests in one process.
enum {
    TIME_FACTOR = 30,
};

typedef struct {
    Arena *arena;
    const Suite *suite;
    const char *path;
    BuildSettings build;
} TestFile;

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

    const FileSet *given = build->files;
    build->files = arena_keep(tests->arena, fileset_new(), (GDestroyNotify)fileset_free);
    for (size_t i = 0; i < fileset_count(given); i++) {
        g_autoptr(Source) other = source_read(fileset_at(given, i), NULL);
        if (!framework_of(other) || !framework_source_has_tests(other))
            fileset_put(build->files, fileset_at(given, i)->name, fileset_at(given, i)->content);
    }
    fileset_put(build->files, file->name, file->content);
    return true;
}

static GPtrArray *run_all(const TestFile *tests, Runner *runner, GError **error)
{
    g_autoptr(Reference) reference = reference_new(tests->suite, runner);
    Case all = {.build = &tests->build, .run = tests->suite->defaults->run};
    all.run.limits.cpu_ms *= TIME_FACTOR;
    g_autoptr(Outcome) outcome = reference_run(reference, &all, error);
    if (!outcome)
        return NULL;
    GPtrArray *reported = framework_read_report(tests->build.framework, tests->build.tests,
                                                fileset_get(outcome->files, FRAMEWORK_REPORT));
    g_autofree char *complaint = reference_complaint(outcome);
    if (!reported)
        fail(error, FAULT_CALLER,
             "the tests of %s do not run to their end with the reference; correct them or the "
             "reference%s",
             tests->path, complaint);
    return reported;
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

static NewCase case_for(const TestFile *tests, const char *test, NewCase wanted)
{
    bool is_taken = cases_find(tests->suite->cases, test) != NULL;
    wanted.name = arena_keep(tests->arena,
                             is_taken ? g_strconcat(tests->build.tests->name, ": ", test, NULL)
                                      : g_strdup(test),
                             g_free);
    g_autoptr(GString) entry = g_string_new("test: ");
    yaml_text_append(entry, slice_of_string(test));
    new_case_add_entry(tests->arena, &wanted, entry->str);
    return wanted;
}

GArray *cases_for_unit_tests(Arena *arena, const char *suite_path, Runner *runner, const char *path,
                             const NewCase *model, GError **error)
{
    g_autoptr(Suite) suite = suite_load(suite_path, SUITE_FOR_RECORDING, error);
    TestFile tests = {arena, suite, .path = path};
    g_autoptr(GPtrArray) reported =
        suite && read_test_file(&tests, error) ? run_all(&tests, runner, error) : NULL;
    if (!reported)
        return NULL;
    NewCase wanted = *model;
    wanted.build_files = list_build_files(&tests);
    wanted.ignores_stdout = true;
    GArray *cases = arena_keep(arena, g_array_new(FALSE, FALSE, sizeof(NewCase)),
                               (GDestroyNotify)g_array_unref);
    g_autoptr(Source) source = source_read(tests.build.tests, NULL);
    for (guint i = 0; i < reported->len; i++) {
        const ReportedTest *test = reported->pdata[i];
        g_autofree char *words =
            text_from_bytes(slice_trim(slice_of_string(test->words->str)), 2 * KB);
        if (test->has_failed && !tests.build.framework->defines(source, test->name)) {
            fail(error, FAULT_CALLER, "the tests of %s cannot start with the reference:\n%s", path,
                 words);
            return NULL;
        }
        if (!test->was_skipped && !is_in_suite(&tests, test->name)) {
            NewCase added = case_for(&tests, test->name, wanted);
            g_array_append_val(cases, added);
        }
    }
    if (cases->len == 0)
        fail(error, FAULT_CALLER, "%s holds no test that the suite lacks; nothing was changed",
             path);
    return cases->len > 0 ? cases : NULL;
}
