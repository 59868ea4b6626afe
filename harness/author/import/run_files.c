// Folders of N.run, N.out, N.err, N.rc, N.desc, N.pre and N.post, as OSTEP's run-tests.sh runs
// them: with bash, from the folder above, and byte for byte.
#include "author/import/importer.h"
#include "base/disk.h"
#include "base/search.h"
#include "base/shell.h"
#include "grade/submission/submission.h"
#include "source/language.h"
#include "suite/saved_text.h"

#define OWN_ENDINGS "\\.(run|out|err|rc|desc|pre|post|other)$"
#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.+-"
#define NEEDS_BASH "[^\\w ./,=:+|;<>\"'-]|<<|\\b(echo|source|time)\\b"
#define PRE_LIMITS                                                                                 \
    ((Limits){.cpu_ms = 10000, .memory_bytes = 1024 * MB, .output_bytes = 64 * MB, .processes = 32})

enum {
    SCRIPT_BYTES_MAX = 64 * KB,
};

typedef struct {
    Import *import;
    const FileSet *reference; // or NULL
    GHashTable *used;         // paths
    char *folder, *stem;      // of the test that is being read
} Tester;

// NULL if the test has no such file.
static char *path_of(Tester *tester, const char *ending)
{
    char *path =
        arena_printf(tester->import->arena, "%s/%s%s", tester->folder, tester->stem, ending);
    g_hash_table_add(tester->used, path);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? path : NULL;
}

// As one line, which is how the tester reads a command. It is "" if there is no such file.
static char *line_of(Tester *tester, const char *ending)
{
    const char *path = path_of(tester, ending);
    char *text = path ? import_text(tester->import, path) : NULL;
    return text ? g_strstrip(g_strdelimit(text, "\n", ' ')) : (char *)"";
}

static GBytes *answer_of(Tester *tester, const char *ending)
{
    const char *path = path_of(tester, ending);
    GBytes *answer = path ? import_file(tester->import, path) : NULL;
    Slice text;
    // Lines that seem to end in CR are bytes like any others here.
    if (!answer || !saved_text_open(path, slice_of_bytes(answer), &text, &tester->import->error) ||
        saved_text_open_expected(path, slice_of_bytes(answer), &text, NULL))
        return answer;
    return arena_keep_bytes(tester->import->arena, saved_text_wrap(answer));
}

// Adds the files beside the test that `text` names, and those that they name in turn. Answers come
// only if the command itself names them.
static void add_named(Tester *tester, const char *text, bool is_command, GPtrArray *names)
{
    while (*(text += strcspn(text, NAME_CHARACTERS))) {
        g_autofree char *name = g_strndup(text, strspn(text, NAME_CHARACTERS));
        text += strlen(name);
        // What is to be written there may be named like its answer, which must not come along.
        if (g_str_equal(name, "tests-out"))
            text += strspn(text, "/" NAME_CHARACTERS);
        bool is_glob = is_command && *text && strchr("*?[", *text);
        g_autofree char *path = g_build_filename(tester->folder, name, NULL);
        g_autoptr(GDir) folder = is_glob ? g_dir_open(tester->folder, 0, NULL) : NULL;
        for (const char *other; folder && (other = g_dir_read_name(folder));)
            if (g_str_has_prefix(other, name))
                add_named(tester, other, false, names);
        if (*name == '.' || !g_file_test(path, G_FILE_TEST_EXISTS) ||
            (!is_command && search_has(OWN_ENDINGS, name)) ||
            g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            continue;
        g_ptr_array_add(names, arena_copy(tester->import->arena, name));
        g_autoptr(GBytes) script = disk_read(path, SCRIPT_BYTES_MAX, NULL);
        g_autofree char *words = slice_to_string(slice_of_bytes(script));
        add_named(tester, words, false, names);
    }
}

// The test's folder as the commands name it, with as many of the folders above it as they give.
static const char *folder_as_named(Tester *tester, const char *commands)
{
    g_autofree char *absolute = g_canonicalize_filename(tester->folder, NULL);
    const char *path = arena_printf(tester->import->arena, "%s/", absolute);
    while (*(path = strchr(path, '/') + 1))
        if (strstr(commands, path))
            return path;
    return strstr(commands, "tests/") ? "tests/" : "";
}

static char *const *files_for(Tester *tester, const char *commands, const char *program)
{
    Import *import = tester->import;
    const char *prefix = folder_as_named(tester, commands);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    add_named(tester, commands, true, names);
    char *const *files = import->model->files;
    FOR_EACH (const char *, name, names) {
        char *path = arena_printf(import->arena, "%s/%s", tester->folder, name);
        if (g_strcmp0(name, program) == 0)
            continue;
        g_hash_table_add(tester->used, path);
        files = arena_strings_with(import->arena, files,
                                   arena_printf(import->arena, "%s%s=%s", prefix, name, path));
    }
    return files;
}

// The commands start ./NAME. Returns what must come before them for that to be there.
static const char *settle_program(Tester *tester, const char *name, NewCase *wanted)
{
    Import *import = tester->import;
    if (!name || wanted->program || import->suite->build.run ||
        fileset_get(tester->reference, name))
        return "";
    const char *source = tester->reference ? NULL : arena_printf(import->arena, "%s.c", name);
    FOR_EACH_FILE (own, tester->reference) {
        char *file = arena_take(import->arena, g_path_get_basename(own->name));
        const Language *language = language_of_file(file);
        if (language && language->is_native && g_str_has_prefix(file, name) &&
            file + strlen(name) == strrchr(file, '.'))
            source = file;
    }
    wanted->program = source;
    return source || g_str_equal(name, "a.out")
               ? ""
               : arena_printf(import->arena, "ln -sf a.out %s; ", name);
}

static void read_commands(Tester *tester, const char *run, const char *program, NewCase *wanted)
{
    Import *import = tester->import;
    const char *pre = line_of(tester, ".pre"), *post = line_of(tester, ".post");
    const char *commands = arena_printf(import->arena, "%s\n%s\n%s", pre, run, post);
    g_autoptr(GString) line = g_string_new(settle_program(tester, program, wanted));
    if (strstr(commands, "tests-out") || path_of(tester, ".other"))
        g_string_append(line, "mkdir -p tests-out; ");
    if (*pre)
        g_string_append_printf(line, "{ %s\n} >/dev/null 2>&1; ", pre);
    g_string_append(line, run);
    if (*post)
        g_string_append_printf(line, "\nstatus=$?; { %s\n} >/dev/null 2>&1; exit $status", post);
    g_autoptr(GString) by_bash = g_string_new("bash -c");
    shell_append_word(by_bash, line->str);
    bool needs_bash =
        search_has(NEEDS_BASH, arena_printf(import->arena, "%s %s %s", pre, run, post));
    wanted->shell_line = arena_copy(import->arena, (needs_bash ? by_bash : line)->str);
    wanted->files = files_for(tester, commands, program);
    if (search_has("tests(-out)?/\\w+\\.(out|err|rc)\\b", post))
        import_leave_out(import, "What %s/%s.post does to an answer or an output was left out.",
                         tester->folder, tester->stem);
}

// A .pre may write its test's answers, where those depend on the machine.
static void renew_answers(Tester *tester, NewCase *wanted)
{
    Import *import = tester->import;
    const char *pre = line_of(tester, ".pre");
    const char *const answers[] = {arena_printf(import->arena, "tests/%s.out", tester->stem),
                                   arena_printf(import->arena, "tests/%s.err", tester->stem), NULL};
    if (!strstr(pre, answers[0]) && !strstr(pre, answers[1]))
        return;
    g_autoptr(FileSet) files = fileset_new();
    for (char *const *file = wanted->files; file && *file; file++) {
        g_auto(GStrv) parts = g_strsplit(*file, "=", 2);
        g_autoptr(GBytes) content =
            parts[1] ? disk_read(parts[1], SUITE_MAX_FILE_BYTES, NULL) : NULL;
        if (content)
            fileset_put(files, parts[0], content);
    }
    g_autoptr(Outcome) outcome =
        import->error
            ? NULL
            : runner_require(
                  import->reference->grader.runner,
                  &(Command){.argv = (const char *[]){"bash", "-c", "mkdir -p tests; eval \"$0\"",
                                                      pre, NULL},
                             .collect = answers,
                             .files = files,
                             .limits = PRE_LIMITS},
                  &import->error);
    GBytes **places[] = {&wanted->expected_file, &wanted->expected_stderr};
    for (size_t i = 0; outcome && answers[i]; i++)
        if (fileset_get(outcome->files, answers[i]))
            *places[i] = arena_keep_bytes(import->arena,
                                          saved_text_wrap(fileset_get(outcome->files, answers[i])));
}

static void read_answers(Tester *tester, NewCase *wanted)
{
    Import *import = tester->import;
    wanted->expected_file = answer_of(tester, ".out");
    wanted->expected_stderr = answer_of(tester, ".err");
    wanted->ignores_stdout = false;
    renew_answers(tester, wanted);
    GBytes *other = answer_of(tester, ".other");
    FileSet *files = arena_fileset(import->arena);
    if (other)
        fileset_put(files, arena_printf(import->arena, "tests-out/%s.other", tester->stem), other);
    wanted->expected_files = files;
    gint64 code = 0;
    const char *code_path = path_of(tester, ".rc");
    if (code_path &&
        !g_ascii_string_to_signed(line_of(tester, ".rc"), 10, 0, G_MAXUINT8, &code, NULL))
        import_fail(import, code_path, 1, "this is no exit code; write a number from 0 to 255");
    if (code_path)
        import_add_entry(import, wanted, "exit_code: %d", (int)code);
    import_add_entry(import, wanted, "compare: {whitespace: exact}");
    int64_t bytes =
        (int64_t)MAX(slice_of_bytes(wanted->expected_file).length, slice_of_bytes(other).length);
    if (2 * bytes > import->suite->defaults->run.limits.output_bytes)
        import_add_entry(import, wanted, "limits: {output: %dMB}", (int)(2 * bytes / MB + 1));
}

static void read_test(Tester *tester)
{
    Import *import = tester->import;
    const char *run = line_of(tester, ".run"), *description = line_of(tester, ".desc");
    if (!*run)
        import_fail(import, path_of(tester, ".run") ?: tester->stem, 1,
                    "there is no command; write one");
    g_autofree char *program =
        search_first("(?:^|[\\s;|&(])\\./([\\w.+-]+)(?![\\w./+-])", run, NULL);
    NewCase wanted = import_new_case(
        import,
        program ? arena_printf(import->arena, "%s-%s", program, tester->stem) : tester->stem);
    wanted.description = *description ? description : wanted.description;
    read_commands(tester, run, program, &wanted);
    read_answers(tester, &wanted);
    if (wanted.expected_file)
        g_array_append_val(import->cases, wanted);
    else
        import_leave_out(import, "%s/%s.run has no .out beside it, and was left out.",
                         tester->folder, tester->stem);
}

// Whether it, or a folder that it lies in, is among `paths`.
static bool is_among(GHashTable *paths, const char *path)
{
    g_autofree char *rest = g_strdup(path);
    for (char *slash; !g_hash_table_contains(paths, rest); *slash = '\0')
        if (!(slash = strrchr(rest, '/')))
            return false;
    return true;
}

bool import_run_files(Import *import, const char *folder)
{
    const GPtrArray *paths = import_list(import, folder, "^tests-out$");
    char *const reference_paths[] = {import->suite->reference, NULL};
    g_autoptr(Submission) reference =
        *reference_paths ? submission_load(reference_paths, NULL, NULL) : NULL;
    GHashTable *used = arena_table(import->arena), *folders = arena_table(import->arena);
    Tester tester = {import, reference ? reference->files : NULL, .used = used};
    for (guint i = 0; i < paths->len && !import->error; i++) {
        if (!g_str_has_suffix(paths->pdata[i], ".run"))
            continue;
        tester.folder = arena_copy(import->arena, paths->pdata[i]);
        *strrchr(tester.folder, '.') = '\0';
        tester.stem = strrchr(tester.folder, '/');
        *tester.stem++ = '\0';
        g_hash_table_add(folders, tester.folder);
        read_test(&tester);
    }
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    FOR_EACH (char *, path, paths)
        if (is_among(folders, path) && !is_among(used, path))
            g_ptr_array_add(rest, path);
    import_leave_out_files(import, folder, rest);
    return g_hash_table_size(folders) > 0 || import->error;
}
