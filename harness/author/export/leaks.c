// Searches a student kit for what students must not have. Secrets are known by their bytes, so it
// does not matter under which name or key the author let one in.
#include "author/export/bundle.h"
#include "author/export/fixtures.h"
#include "author/export/text_index.h"
#include "grade/submission/submission.h"

typedef struct {
    const Bundle *kit;
    const Suite *suite;
    GHashTable *seen; // the GBytes of the secrets that have been looked for
    GPtrArray *leaks;

    // What the kit holds.
    TextIndex *case_texts, *extras; // the cases' inputs and expected texts, and all else
    GHashTable *runs;               // from the digest of a run to a Case that has it
    GHashTable *data;               // the GBytes of the cases' files
    const FileSet *build_files;
} LeakSearch;

static char *digest_of_run(const Case *test)
{
    return command_sha256(&(Command){test->run.argv, .name = test->call.code,
                                     .input = test->run.input, .files = test->run.files});
}

// In the suite's file a text of several lines is escaped, so descriptions and hints are searched as
// they were typed.
static void index_kit(LeakSearch *search)
{
    const Bundle *kit = search->kit;
    for (guint i = kit->cases->len; i-- > 0;) {
        const Case *test = kit->cases->pdata[i];
        text_index_add(search->extras, BUNDLE_SUITE, slice_of_string(test->description));
        text_index_add(search->extras, BUNDLE_SUITE, slice_of_string(test->hint));
        text_index_add(search->case_texts, BUNDLE_SUITE, slice_of_string(test->call.code));
        g_hash_table_insert(search->runs, arena_take(kit->export->arena, digest_of_run(test)),
                            (void *)test);
        FOR_EACH_FILE (file, test->run.files)
            g_hash_table_add(search->data, file->content);
    }
    FOR_EACH_FILE (file, kit->files)
        text_index_add(g_hash_table_contains(kit->case_texts, file->name) ? search->case_texts
                                                                          : search->extras,
                       file->name, slice_of_bytes(file->content));
}

static void look_for_file(LeakSearch *search, GBytes *content, const char *what, const char *name)
{
    Slice secret = slice_trim(slice_of_bytes(content));
    const char *found =
        text_index_find(search->extras, secret) ?: text_index_find(search->case_texts, secret);
    if (found)
        strings_add(search->leaks, "the kit's %s holds %s, %s", found, what, name);
}

// What a public case reads or prints is no secret, even if a hidden case does so too.
static void look_for_text(LeakSearch *search, GBytes *content, const char *what, const Case *test)
{
    Slice secret = slice_trim(slice_of_bytes(content));
    if (secret.length >= DISTINCTIVE_MIN_BYTES && !g_hash_table_add(search->seen, content))
        return;
    const char *found = text_index_find(search->extras, secret);
    if (found && !text_index_find(search->case_texts, secret))
        strings_add(search->leaks, "the kit's %s holds %s of hidden case `%s`", found, what,
                    test->name);
}

static void look_for_twin(LeakSearch *search, const Case *hidden)
{
    if (slice_trim(slice_of_bytes(hidden->run.input)).length < DISTINCTIVE_MIN_BYTES)
        return;
    g_autofree char *digest = digest_of_run(hidden);
    const Case *twin = g_hash_table_lookup(search->runs, digest);
    if (twin)
        strings_add(search->leaks, "public case `%s` has the input of hidden case `%s`", twin->name,
                    hidden->name);
}

static bool is_among(const FileSet *files, GBytes *content)
{
    FOR_EACH_FILE (file, files)
        if (g_bytes_equal(file->content, content))
            return true;
    return false;
}

// Public and hidden tests share one conftest.py, whose fixtures often are their inputs.
static void look_for_fixtures(LeakSearch *search, const Case *hidden)
{
    const File *tests = hidden->build->tests;
    GBytes *shared = fileset_get(hidden->build->files, CONFTEST);
    g_autoptr(GPtrArray) names = shared && is_among(search->build_files, shared)
                                     ? fixtures_only_for(tests, shared, search->build_files)
                                     : NULL;
    FOR_EACH (const char *, name, names)
        strings_add(search->leaks,
                    "the kit's " CONFTEST " holds `%s`, which only hidden tests use; move it to %s",
                    name, tests->name);
}

static void look_for_build(LeakSearch *search, const Case *hidden)
{
    const File *tests = hidden->build->tests;
    const char *found =
        tests ? text_index_find(search->extras, slice_trim(slice_of_bytes(tests->content))) : NULL;
    if (found)
        strings_add(search->leaks, "the kit's %s holds the test of hidden case `%s`", found,
                    hidden->name);
    else if (tests && g_hash_table_add(search->seen, tests->content))
        look_for_fixtures(search, hidden);
    FOR_EACH_FILE (file, hidden->build->files)
        if (file != tests && !is_among(search->build_files, file->content))
            look_for_text(search, file->content, "a build file", hidden);
}

static void look_for_typed(LeakSearch *search, const char *text, const char *what,
                           const Case *hidden)
{
    look_for_text(search, arena_keep_bytes(search->kit->export->arena, bytes_from_string(text)),
                  what, hidden);
}

static void look_for_case(LeakSearch *search, const Case *hidden)
{
    if (case_is_group(hidden))
        return;
    look_for_twin(search, hidden);
    look_for_build(search, hidden);
    for (char **text = hidden->checks.contains; text && *text; text++)
        look_for_typed(search, *text, "an expected text", hidden);
    FOR_EACH (const Accepted *, accepted, hidden->checks.accepted)
        look_for_typed(search, accepted->text, "an expected text", hidden);
    if (hidden->call.code)
        look_for_typed(search, hidden->call.code, "the call", hidden);
    if (hidden->checks.returns)
        look_for_text(search, hidden->checks.returns->text, "the value", hidden);
    look_for_text(search, hidden->run.input, "the input", hidden);
    FOR_EACH_FILE (file, hidden->run.files)
        if (!g_hash_table_contains(search->data, file->content))
            look_for_text(search, file->content, "a data file", hidden);
    if (hidden->checks.expect)
        look_for_text(search, hidden->checks.expect->text, "the expected output", hidden);
    if (hidden->checks.expect_stderr)
        look_for_text(search, hidden->checks.expect_stderr->text, "the expected stderr", hidden);
    FOR_EACH (const Expectation *, file, hidden->checks.output_files)
        look_for_text(search, file->text, "an expected file", hidden);
}

// What a program's folder holds.
typedef enum {
    PART_OTHER, // data for the cases, or source in a language that pegmark does not know
    PART_HEADER,
    PART_CODE,
} ProgramPart;

static ProgramPart part_of(const File *file)
{
    if (language_of_file(file->name) || bundle_file_mode(file) == 0755)
        return PART_CODE;
    return language_is_header(file->name) ? PART_HEADER : PART_OTHER;
}

// Files that `build.files` also names, such as a header or a driver, are meant for students,
// unless that would leave them nothing to write.
static bool look_for_program(LeakSearch *search, const char *path, GError **error)
{
    g_autoptr(Submission) program = submission_load((char *[]){(char *)path, NULL}, NULL, error);
    if (!program)
        return false;
    const FileSet *files = program->files;
    const FileSet *given = search->build_files;
    bool has_code = false, keeps_code = false, keeps_any = false;
    FOR_EACH_FILE (file, files) {
        bool is_code = part_of(file) == PART_CODE, is_kept = !is_among(given, file->content);
        has_code |= is_code;
        keeps_code |= is_code && is_kept;
        keeps_any |= is_kept;
    }
    if (has_code ? !keeps_code : !keeps_any)
        given = NULL;

    bool is_checker = path != search->suite->reference;
    FOR_EACH_FILE (file, files)
        if (!(has_code && part_of(file) == PART_OTHER) && !is_among(given, file->content) &&
            !(is_checker && language_is_machine_code(slice_of_bytes(file->content))))
            look_for_file(search, file->content,
                          is_checker ? "a checker's source" : "a file of the reference",
                          file->name);
    return true;
}

static bool look_for_programs(LeakSearch *search, GError **error)
{
    const Suite *suite = search->suite;
    if (suite->reference && g_file_test(suite->reference, G_FILE_TEST_EXISTS) &&
        !look_for_program(search, suite->reference, error))
        return false;
    g_autoptr(GHashTable) checkers = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Case *, test, suite->cases) {
        const Checks *checks = &test->checks;
        char *checker = checks->checker ?: checks->interactor;
        if (checker && g_hash_table_add(checkers, checker) &&
            !look_for_program(search, checker, error))
            return false;
    }
    return true;
}

GPtrArray *bundle_find_leaks(const Bundle *kit, GError **error)
{
    const Suite *suite = kit->export->suite;
    Arena *arena = kit->export->arena;
    g_autoptr(GPtrArray) leaks = strings_new();
    LeakSearch search = {kit,
                         suite,
                         arena_table_by(arena, g_bytes_hash, g_bytes_equal),
                         leaks,
                         text_index_new(arena),
                         text_index_new(arena),
                         arena_table(arena),
                         arena_table_by(arena, g_bytes_hash, g_bytes_equal),
                         bundle_build_files(kit)};
    index_kit(&search);

    bool hides_in_main_file = false;
    FOR_EACH (const Case *, test, suite->cases) {
        if (test->worth.hidden)
            look_for_case(&search, test);
        hides_in_main_file |=
            test->worth.hidden && g_str_equal(test->place.file, suite->document->path);
    }
    if (hides_in_main_file)
        look_for_file(&search, suite->document->saved, "the suite itself", suite->path);
    if (suite->hidden_document && node_get(suite->hidden_document->root, "cases"))
        look_for_file(&search, suite->hidden_document->saved, "the hidden file",
                      suite->hidden_file);
    return look_for_programs(&search, error) ? g_steal_pointer(&leaks) : NULL;
}
