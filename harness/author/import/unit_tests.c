// A case for each unit test that a file holds. The framework itself lists them.
#include "author/import/importer.h"
#include "base/disk.h"
#include "base/text.h"
#include "source/frameworks/report.h"
#include "suite/yaml_text.h"

// The reference keeps `build`, so this lives as long as the import.
typedef struct {
    Import *import;
    const char *path;
    BuildSettings build;
    GPtrArray *companions; // NAME=PATH of the files beside it that come along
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
    g_ptr_array_add(tests->companions, arena_printf(tests->import->arena, "%s=%s", name, path));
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
        bool is_wanted =
            is_needed_by(source, name) && !is_of_a_solution(tests->import->suite, path, name);
        GBytes *content = is_wanted ? take_along(tests, name) : NULL;
        if (content)
            add_companions(tests, &(File){(char *)name, content});
    }
}

static bool read_test_file(TestFile *tests)
{
    Import *import = tests->import;
    File *file = ARENA_NEW(import->arena, File);
    *file = (File){arena_take(import->arena, g_path_get_basename(tests->path)),
                   import_file(import, tests->path)};
    if (!file->content)
        return false;
    BuildSettings *build = &tests->build;
    g_autoptr(Source) source = source_read(file, NULL);
    build->framework = framework_of(source);
    build->tests = file;
    if (!build->framework)
        return fail(&import->error, FAULT_CALLER,
                    "%s holds no tests of " FRAMEWORK_TITLES "; name such a file, saved as UTF-8",
                    tests->path);
    if (build->run)
        return fail(&import->error, FAULT_CALLER,
                    "unit tests do not go with the suite's `run`, since pegmark starts them "
                    "itself; remove that");
    build->files = arena_fileset(import->arena);
    fileset_put_all(build->files, import->suite->build.files);
    fileset_put(build->files, file->name, file->content);
    add_unity(tests, source);
    add_companions(tests, file);
    text_sort(tests->companions);
    return true;
}

// Without an `id`, it lists the tests.
static Case case_to_try(const TestFile *tests, const char *id)
{
    Case test = *tests->import->suite->defaults;
    test.build = &tests->build;
    test.checks = (Checks){.unit_test = test.name = (char *)id,
                           .exit_code = EXIT_CODE_ANY,
                           .memory_check = id && test.checks.memory_check};
    return test;
}

static GBytes *list_tests(const TestFile *tests)
{
    Import *import = tests->import;
    Case listing = case_to_try(tests, NULL);
    g_autoptr(Outcome) outcome = reference_run(import->reference, &listing, &import->error);
    if (!outcome)
        return NULL;
    GBytes *report = fileset_get(outcome->files, FRAMEWORK_REPORT);
    if (test_report_find(slice_of_bytes(report), "listed"))
        return g_bytes_ref(report);
    const char *failure = test_report_find(slice_of_bytes(report), "failed");
    g_autofree char *words = text_from_bytes(slice_trim(slice_of_string(failure)), 2 * KB);
    g_autofree char *shown = runner_hide_paths(words);
    return no_result(fail(&import->error, FAULT_CALLER,
                          "%s finds no test in %s with the reference; correct one of the two%s%s%s",
                          tests->build.framework->title, tests->path, failure ? "\n" : "", shown,
                          reference_complaint(import->reference, outcome)));
}

// A case's `build.files` take the place of the suite's, so they name those too.
static GStrv list_build_files(const TestFile *tests)
{
    Import *import = tests->import;
    GPtrArray *files = arena_array(import->arena);
    const GPtrArray *usual = new_case_files(
        import->arena, node_get(node_get(import->suite->document->root, "build"), "files"));
    g_autofree char *namesake = g_strconcat(tests->build.tests->name, "=", NULL);
    FOR_EACH (char *, file, usual)
        if (!g_str_has_prefix(file, namesake))
            g_ptr_array_add(files, file);
    g_ptr_array_extend(files, tests->companions, NULL, NULL);
    return arena_strings_with(import->arena, (GStrv)files->pdata, tests->path);
}

static bool is_in_suite(const TestFile *tests, const char *name)
{
    FOR_EACH (const Case *, test, tests->import->suite->cases)
        if (g_strcmp0(test->checks.unit_test, name) == 0 &&
            g_str_equal(test->build->tests->name, tests->build.tests->name))
            return true;
    return false;
}

// Students see the name of a hidden case, so that says nothing of its test.
static const char *name_for(const TestFile *tests, const char *id, bool is_hidden)
{
    Import *import = tests->import;
    if (is_hidden)
        return import_numbered_name(import, "hidden-", "");
    g_autofree char *stem = framework_name_without_values(tests->build.framework, id, id);
    if (suite_name_mistake(id))
        return import_numbered_name(import, arena_printf(import->arena, "%s #", stem ?: "test"),
                                    "");
    char *name = arena_copy(import->arena, id);
    return g_hash_table_add(import->names, name)
               ? name
               : arena_printf(import->arena, "%s: %s", tests->build.tests->name, id);
}

static bool has_other_tests(const BuildSettings *build)
{
    guint count = 0;
    FOR_EACH_FILE (file, build->files) {
        g_autoptr(Source) source = source_read(file, NULL);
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
            wanted.description = arena_take(tests->import->arena, text_label(value));
    }
    wanted.name = name_for(tests, id, wanted.hidden);
    g_autofree char *full_id = has_other_tests(&tests->build)
                                   ? g_strconcat(tests->build.tests->name, "::", id, NULL)
                                   : g_strdup(id);
    import_add_entry(tests->import, &wanted, "test: %s", yaml_quote(tests->import->arena, full_id));
    g_array_append_val(tests->import->cases, wanted);
}

static bool may_hold_doctests(const File *file)
{
    return file && slice_contains(slice_of_bytes(file->content), ">>> ") &&
           (!language_of_code(file->name) || language_of_code(file->name)->is_script);
}

bool import_unit_tests(Import *import, const char *path)
{
    TestFile *tests = ARENA_NEW(import->arena, TestFile);
    *tests = (TestFile){import, path, import->suite->build, arena_array(import->arena)};
    g_autoptr(GBytes) listing = read_test_file(tests) ? list_tests(tests) : NULL;
    // A file in which the framework finds no test may still have examples for Python's doctest.
    if (!listing && may_hold_doctests(tests->build.tests)) {
        g_clear_error(&import->error);
        return false;
    }
    NewCase wanted = *import->model;
    wanted.build_files = listing ? list_build_files(tests) : NULL;
    wanted.ignores_stdout = true;
    Slice report = slice_of_bytes(listing);
    for (const char *key, *id; !import->error && test_report_next(&report, &key, &id);) {
        if (!g_str_equal(key, "listed") || is_in_suite(tests, id))
            continue;
        Case test = case_to_try(tests, id);
        Assessment assessment;
        g_autoptr(Outcome) outcome =
            reference_try(import->reference, &test, &assessment, &import->error);
        g_autofree char *label = text_label(id);
        if (outcome && assessment.reason)
            import_leave_out(import, "%s was left out, since with the reference %s.", label,
                             assessment.reason);
        else if (outcome)
            add_case(tests, id, report, wanted);
    }
    return true;
}
