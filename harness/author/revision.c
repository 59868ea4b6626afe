#include "author/revision.h"

#include "base/disk.h"
#include "base/text.h"
#include "suite/saved_text.h"
#include "suite/yaml_text.h"

#include <sys/stat.h>

enum {
    MAX_STEM_BYTES = 80,
    MAX_INLINE_VALUE_BYTES = 200,
    PUBLIC_MODE = 0666,
    HIDDEN_MODE = 0660
};

// New files go beside those of the latest case of the same kind.
static const char *choose_folder(Revision *revision, const Document *document, bool hidden)
{
    const GPtrArray *cases = revision->suite->cases;
    for (guint i = cases->len; document && i > 0; i--) {
        const Case *test = cases->pdata[i - 1];
        if (test->place.file == document->path && test->worth.hidden == hidden &&
            test->checks.expect && test->checks.expect->path)
            return arena_take(revision->arena,
                              suite_path_beside(test->checks.expect->node->text, ""));
    }
    return hidden ? "hidden/" : "expected/";
}

static Draft *new_draft(Revision *revision, const Document *document)
{
    return arena_keep(revision->arena, draft_new(document), (GDestroyNotify)draft_free);
}

static void take_suite(Revision *revision, Suite *suite)
{
    revision->suite = arena_keep(revision->arena, suite, (GDestroyNotify)suite_free);
    // Whoever can read the hidden file must be able to read what it names, and nobody else.
    struct stat status;
    bool has_mode = suite->hidden_file && stat(suite->hidden_file, &status) == 0;
    int hidden_mode = has_mode ? (int)(status.st_mode & PUBLIC_MODE) : HIDDEN_MODE;

    Draft *draft = new_draft(revision, suite->document);
    revision->public_home = (CaseHome){
        suite->path, draft, choose_folder(revision, suite->document, false), PUBLIC_MODE};
    revision->marked_home =
        (CaseHome){suite->path, draft, choose_folder(revision, suite->document, true), hidden_mode};
    revision->hidden_home =
        (CaseHome){suite->hidden_file, new_draft(revision, suite->hidden_document),
                   choose_folder(revision, suite->hidden_document, true), hidden_mode};
}

// Whether `path` was free.
static bool name_path(Revision *revision, const char *path)
{
    return g_hash_table_add(revision->named_paths,
                            arena_take(revision->arena, g_canonicalize_filename(path, NULL)));
}

Revision *revision_open(Summary *summary, const char *suite_path, Runner *runner, GError **error)
{
    Arena *arena = summary->arena;
    Revision *revision = ARENA_NEW(arena, Revision);
    *revision = (Revision){summary,
                           arena,
                           arena_keep(arena, edits_begin(suite_path), (GDestroyNotify)edits_free),
                           .named_paths = arena_table(arena),
                           .copies = arena_table(arena),
                           .edited = arena_table(arena)};
    Suite *suite = suite_load(suite_path, SUITE_FOR_RECORDING, error);
    if (!suite)
        return NULL;
    take_suite(revision, suite);
    revision->reference = reference_new(summary, suite, runner);
    FOR_EACH (const char *, path, suite->paths)
        name_path(revision, path);
    return revision;
}

static const CaseHome *home_of(const Revision *revision, const Case *test)
{
    if (!g_str_equal(test->place.file, revision->suite->path))
        return &revision->hidden_home;
    return test->worth.hidden ? &revision->marked_home : &revision->public_home;
}

// Lower case only, since a kit may be unpacked where "A" and "a" are one file.
static void append_file_name(GString *path, const char *name)
{
    size_t start = path->len;
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    for (const char *at = valid; *at && path->len - start < MAX_STEM_BYTES;
         at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_isalnum(character) || character == '_')
            g_string_append_unichar(path, g_unichar_tolower(character));
        else if (path->len > start && path->str[path->len - 1] != '-')
            g_string_append_c(path, '-');
    }
    if (path->len == start)
        g_string_append(path, "case");
    g_string_truncate(path, path->len - (path->str[path->len - 1] == '-'));
}

// Reserves a path, as typed in `file`, that nothing has or awaits.
static const char *claim_path(Revision *revision, const char *file, const char *folder,
                              const char *name, const char *extension)
{
    g_autoptr(GString) typed = g_string_new(folder);
    append_file_name(typed, name);
    size_t stem_length = typed->len;
    for (int number = 1;; number++) {
        g_string_truncate(typed, stem_length);
        if (number > 1)
            g_string_append_printf(typed, "-%d", number);
        g_string_append(typed, extension);
        g_autofree char *path = suite_path_beside(file, typed->str);
        struct stat status;
        if (lstat(path, &status) != 0 && name_path(revision, path))
            return arena_copy(revision->arena, typed->str);
    }
}

const CaseHome *revision_hidden_home(Revision *revision)
{
    CaseHome *home = &revision->hidden_home;
    if (!home->file) {
        const char *main_file = revision->suite->path;
        const char *typed = claim_path(revision, main_file, "", "hidden", ".yaml");
        home->file = arena_take(revision->arena, suite_path_beside(main_file, typed));
        draft_add_setting(revision->public_home.draft,
                          yaml_entry(revision->arena, "hidden_file", slice_of_string(typed)));
    }
    return home;
}

const char *revision_file(Revision *revision, const CaseHome *home, const char *case_name,
                          const char *extension, GBytes *content)
{
    const char *typed = claim_path(revision, home->file, home->folder, case_name, extension);
    g_autofree char *path = suite_path_beside(home->file, typed);
    edits_create(revision->edits, path, content, home->mode);
    return typed;
}

const char *revision_folder(Revision *revision, const char *name, const FileSet *files,
                            GError **error)
{
    const char *suite = revision->suite->path;
    char *folder = g_hash_table_lookup(revision->copies, fileset_sha256(files));
    if (folder)
        return folder;
    folder = arena_take(revision->arena,
                        suite_path_beside(suite, claim_path(revision, suite, "", name, "")));
    g_hash_table_insert(revision->copies, arena_copy(revision->arena, fileset_sha256(files)),
                        folder);
    FOR_EACH_FILE (file, files) {
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        if (!edits_make_folder_of(revision->edits, path, error))
            return NULL;
        edits_create(revision->edits, path, file->content, revision->hidden_home.mode);
    }
    return folder;
}

// What to save so that `test` expects exactly `printed`.
static GBytes *expected_bytes(const Case *test, const Expectation *expectation, GBytes *printed)
{
    bool is_file = expectation && expectation != test->checks.expect &&
                   expectation != test->checks.expect_stderr;
    if (!test->checks.compare->patterns || test->checks.checker ||
        (is_file && expectation_is_binary(test, &(Expectation){.text = printed})))
        return saved_text_wrap(printed);
    GString *escaped = g_string_new(NULL);
    Slice text = slice_of_bytes(printed);
    for (size_t i = 0; i < text.length; i++) {
        bool opens_pattern = text.data[i] == '{' && i + 1 < text.length && text.data[i + 1] == '{';
        if (opens_pattern)
            g_string_append(escaped, "{{\\{\\{}}");
        else
            g_string_append_c(escaped, text.data[i]);
        i += opens_pattern;
    }
    g_autoptr(GBytes) template = g_string_free_to_bytes(escaped);
    return saved_text_wrap(template);
}

// Puts `entry` in the place of `key`, or else at the end of the case.
static void set_entry(Revision *revision, const Case *test, const char *key, const char *entry)
{
    Draft *draft = home_of(revision, test)->draft;
    g_hash_table_add(revision->edited, test->name);
    if (node_get(test->node, key))
        draft_replace_entry(draft, test->node, key, entry);
    else
        draft_add_entry(draft, test->node, entry);
}

// Only a short value is written into the suite itself.
static const char *set_text(Revision *revision, const Case *test, const char *key, GBytes *content)
{
    Arena *arena = revision->arena;
    const CaseHome *home = home_of(revision, test);
    Slice text = slice_of_bytes(content);
    bool is_value = g_str_equal(key, "returns");
    if (is_value && text.length <= MAX_INLINE_VALUE_BYTES && yaml_text_can_hold(text)) {
        set_entry(revision, test, key, yaml_entry(arena, key, text));
        return home->file;
    }
    const char *extension = is_value                     ? ".value.txt"
                            : g_str_equal(key, "expect") ? ".txt"
                                                         : ".stderr.txt";
    const char *typed = revision_file(revision, home, test->name, extension, content);
    set_entry(revision, test, key,
              arena_printf(arena, "%s_file: %s", key, yaml_quote(arena, typed)));
    return arena_take(arena, suite_path_beside(home->file, typed));
}

const char *revision_expect(Revision *revision, const Case *test, const Expectation *expectation,
                            GBytes *printed, GError **error)
{
    g_autoptr(GBytes) content = expected_bytes(test, expectation, printed);
    if (!expectation || !expectation->path)
        return set_text(revision, test,
                        expectation ? expectation_inline_key(test, expectation) : "expect",
                        content);
    if (!expectation->text || edits_include(revision->edits, expectation->path)) {
        edits_create(revision->edits, expectation->path, content, home_of(revision, test)->mode);
        return expectation->path;
    }
    g_autoptr(GBytes) before = disk_read(expectation->path, SUITE_MAX_FILE_BYTES, error);
    if (before)
        edits_replace(revision->edits, expectation->path, before, content);
    return before ? expectation->path : NULL;
}

const char *revision_expect_result(Revision *revision, const Case *test, const CallResult *result)
{
    g_autoptr(GBytes) value = result->value ? expected_bytes(test, NULL, result->value) : NULL;
    if (value)
        return set_text(revision, test, "returns", value);
    set_entry(revision, test, "raises",
              yaml_entry(revision->arena, "raises", slice_of_string(result->exception)));
    return home_of(revision, test)->file;
}

static void plan_draft(Revision *revision, const CaseHome *home, const Document *document)
{
    g_autoptr(GBytes) content = draft_finish(home->draft);
    if (content && document)
        edits_replace(revision->edits, home->file, document->saved, content);
    else if (content)
        edits_create(revision->edits, home->file, content, home->mode);
}

bool revision_advance(Revision *revision, GError **error)
{
    const Suite *before = revision->suite;
    plan_draft(revision, &revision->hidden_home, before->hidden_document);
    plan_draft(revision, &revision->public_home, before->document);
    g_autoptr(GError) cause = NULL;
    Suite *after = edits_preview(revision->edits, SUITE_FOR_RECORDING, &cause);
    if (!after)
        return fail(error, error_fault(cause),
                    "nothing was changed, since the suite would not load: %s", cause->message);
    take_suite(revision, after);
    g_autofree char *file = text_label(before->path);
    return draft_kept_the_rest(before, after, revision->edited) ||
           fail(error, FAULT_CALLER,
                "nothing was changed, since editing %s would alter other cases or settings; make "
                "the "
                "change by hand",
                file);
}

bool revision_commit(Revision *revision, GError **error)
{
    summary_count(revision->summary, revision->suite);
    return edits_commit(revision->edits, error);
}

// With links followed as far as they exist, since ".." follows them.
static GStrv real_folders_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real = disk_resolve(folder);
    return g_strsplit(real + 1, "/", 0);
}

char *path_as_typed_in(const char *file, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *inner = g_strconcat(path, is_folder ? "/x" : "", NULL);
    g_auto(GStrv) from = real_folders_of(file);
    g_auto(GStrv) to = real_folders_of(inner);
    size_t shared = 0;
    while (from[shared] && g_strcmp0(from[shared], to[shared]) == 0)
        shared++;
    GString *typed = g_string_new(NULL);
    for (size_t i = shared; from[i]; i++)
        g_string_append(typed, "../");
    for (size_t i = shared; to[i]; i++)
        g_string_append_printf(typed, "%s/", to[i]);
    if (!is_folder)
        g_string_append(typed, name);
    else if (typed->len == 0)
        g_string_append_c(typed, '.');
    else
        g_string_truncate(typed, typed->len - 1);
    return g_string_free(typed, FALSE);
}
