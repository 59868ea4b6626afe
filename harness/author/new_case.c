#include "author/new_case.h"

#include "author/calls.h"
#include "base/disk.h"
#include "base/text.h"
#include "suite/yaml_text.h"

#include <unistd.h>

enum {
    MAX_INLINE_INPUT_BYTES = 400
};

typedef struct {
    Revision *revision;
    const CaseHome *home;
    const NewCase *wanted;
    GStrvBuilder *entries;
} Writer;

static bool check_text(const char *what, const char *text, GError **error)
{
    if (!text || g_utf8_validate(text, -1, NULL))
        return true;
    g_autofree char *label = text_label(text);
    return fail(error, FAULT_CALLER, "%s `%s` is not UTF-8, which YAML needs; spell it another way",
                what, label);
}

static bool check_texts(const char *what, char *const *texts, GError **error)
{
    for (; texts && *texts; texts++)
        if (!check_text(what, *texts, error))
            return false;
    return true;
}

static void add_string(Writer *writer, const char *key, const char *string)
{
    if (string)
        g_strv_builder_add(writer->entries,
                           revision_entry(writer->revision, key, slice_of_string(string)));
}

static void add_file(Writer *writer, const char *key, const char *extension, GBytes *content)
{
    add_string(
        writer, key,
        revision_file(writer->revision, writer->home, writer->wanted->name, extension, content));
}

// `input` ends with a newline whether or not one is typed, so any other input needs a file.
static void add_input(Writer *writer)
{
    Slice input = slice_of_bytes(writer->wanted->input);
    if (input.length == 0)
        return;
    if (input.length > MAX_INLINE_INPUT_BYTES || input.data[input.length - 1] != '\n' ||
        !yaml_text_can_hold(input)) {
        add_file(writer, "input_file", ".in", writer->wanted->input);
        return;
    }
    input.length -= input.length > 1 && input.data[input.length - 2] != '\n';
    g_strv_builder_add(writer->entries, revision_entry(writer->revision, "input", input));
}

static void add_args(Writer *writer)
{
    g_autoptr(GString) entry = g_string_new("args: ");
    yaml_text_append_list(entry, writer->wanted->args);
    g_strv_builder_add(writer->entries, entry->str);
}

static void add_exit_code(Writer *writer)
{
    g_autofree char *entry = g_strdup_printf("exit_code: %d", *writer->wanted->exit_code);
    g_strv_builder_add(writer->entries, entry);
}

static bool check_file_name(const char *name, GError **error)
{
    g_autofree char *label = text_label(name);
    return fileset_name_is_safe(name) ||
           fail(error, FAULT_CALLER,
                "`%s` is not a file within the working folder; use a name such as data.txt", label);
}

static const char *plan_named_file(Writer *writer, const char *name, const char *extension,
                                   GBytes *content)
{
    g_autofree char *stem = g_strconcat(writer->wanted->name, "-", name, NULL);
    return revision_file(writer->revision, writer->home, stem, extension, content);
}

// Many cases may name one file from outside, which is then copied in once.
static const char *copy_in(Writer *writer, const char *name, const char *path, GBytes *content)
{
    char *key = g_strconcat(writer->home->file, "\n", path, NULL);
    const char *typed = g_hash_table_lookup(writer->revision->copies, key);
    const char *extension = language_of_file(name) ? strrchr(name, '.') : NULL;
    g_autofree char *stem = g_strndup(name, extension ? (size_t)(extension - name) : 0);
    if (!typed)
        typed = extension ? revision_file(writer->revision, writer->home, stem, extension, content)
                          : plan_named_file(writer, name, ".in", content);
    g_hash_table_insert(writer->revision->copies, key, (char *)typed);
    return typed;
}

// What lies within the suite's folder is named where it is. Anything else is copied in, so that the
// suite stays whole when it is moved.
static bool append_path(Writer *writer, GString *entry, const char *name, const char *path,
                        GError **error)
{
    g_autofree char *from_suite = path_as_typed_in(writer->revision->suite->path, path);
    g_autofree char *typed = path_as_typed_in(writer->home->file, path);
    bool stays = !g_str_has_prefix(from_suite, "../") && g_utf8_validate(typed, -1, NULL) &&
                 !writer->wanted->is_imported;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_autoptr(GBytes) content = folder ? NULL : disk_read(path, SUITE_MAX_FILE_BYTES, error);
    if (!folder &&
        (!content || !check_file_name(name, error) || !check_text("the file", name, error)))
        return false;
    if (stays || !folder) {
        yaml_text_add_pair(entry, name, stays ? typed : copy_in(writer, name, path, content));
        return true;
    }
    for (const char *inner; (inner = g_dir_read_name(folder));) {
        g_autofree char *inner_name =
            g_build_filename(g_str_equal(name, ".") ? "" : name, inner, NULL);
        g_autofree char *inner_path = g_build_filename(path, inner, NULL);
        bool may_loop = g_file_test(inner_path, G_FILE_TEST_IS_SYMLINK) &&
                        g_file_test(inner_path, G_FILE_TEST_IS_DIR);
        if (*inner != '.' && !may_loop &&
            !append_path(writer, entry, inner_name, inner_path, error))
            return false;
    }
    return true;
}

// `start` and `end` stand around the map of files.
static bool add_files(Writer *writer, const char *start, char *const *files, const char *end,
                      GError **error)
{
    g_autoptr(GString) entry = g_string_append(g_string_new(start), "{}");
    for (; *files; files++) {
        const char *equals = g_file_test(*files, G_FILE_TEST_EXISTS) ? NULL : strchr(*files, '=');
        g_autofree char *name =
            equals ? g_strndup(*files, equals - *files) : g_path_get_basename(*files);
        if (!append_path(writer, entry, name, equals ? equals + 1 : *files, error))
            return false;
    }
    g_strv_builder_add(writer->entries, g_string_append(entry, end)->str);
    return true;
}

static bool add_output_files(Writer *writer, GBytes *placeholder, GError **error)
{
    g_autoptr(GString) entry = g_string_new("output_files: {}");
    for (char *const *name = writer->wanted->output_files; *name; name++) {
        if (!check_file_name(*name, error))
            return false;
        yaml_text_add_pair(entry, *name, plan_named_file(writer, *name, ".txt", placeholder));
    }
    g_strv_builder_add(writer->entries, entry->str);
    return true;
}

static void add_expected_files(Writer *writer)
{
    g_autoptr(GString) entry = g_string_new("output_files: {}");
    for (size_t i = 0; i < fileset_count(writer->wanted->expected_files); i++) {
        const File *file = fileset_at(writer->wanted->expected_files, i);
        yaml_text_add_pair(entry, file->name,
                           plan_named_file(writer, file->name, IMPORTED_ANSWER, file->content));
    }
    g_strv_builder_add(writer->entries, entry->str);
}

static bool add_checker(Writer *writer, const char *key, const char *checker, GError **error)
{
    const FileSet *files = writer->wanted->checker_files;
    if (files && !(checker = revision_folder(writer->revision, "validator", files, error)))
        return false;
    if (access(checker, R_OK) != 0)
        return fail_errno(error, FAULT_CALLER, "cannot read %s", checker);
    g_autofree char *typed = path_as_typed_in(writer->home->file, checker);
    if (!check_text("the checker", typed, error))
        return false;
    add_string(writer, key, typed);
    return true;
}

// A function that prints its answer and returns none is graded by what it prints.
static bool grades_stdout(const NewCase *wanted)
{
    const CallResult *result = wanted->result;
    return !wanted->ignores_stdout &&
           (!wanted->call ||
            (result && result->prints && (result->is_nothing || wanted->is_example)));
}

static void add_call(Writer *writer)
{
    const NewCase *wanted = writer->wanted;
    const CallResult *result = wanted->result;
    add_string(writer, "call", wanted->call);
    if (result && result->value && !(result->is_nothing && result->prints))
        g_strv_builder_add(writer->entries, call_value_entry(writer->revision, writer->home,
                                                             wanted->name, result->value));
    add_string(writer, "raises", result ? result->exception : NULL);
}

GStrv new_case_entries(Revision *revision, const CaseHome *home, const NewCase *wanted,
                       GError **error)
{
    if (!check_text("the description", wanted->description, error) ||
        !check_text("the call", wanted->call, error) ||
        !check_text("the program", wanted->program, error) ||
        !check_text("the command", wanted->shell_line, error) ||
        !check_text("the hint", wanted->hint, error) ||
        !check_texts("the argument", wanted->args, error) ||
        !check_texts("the file", wanted->files, error) ||
        !check_texts("the setting", wanted->entries, error) ||
        !check_texts("the file", wanted->output_files, error))
        return NULL;

    g_autoptr(GStrvBuilder) entries = g_strv_builder_new();
    Writer writer = {revision, home, wanted, entries};
    add_string(&writer, "name", wanted->name);
    add_string(&writer, "description", wanted->description);
    g_autofree char *points = g_strconcat("points: ", points_format(wanted->points).text, NULL);
    g_strv_builder_add(entries, points);
    add_string(&writer, "program", wanted->program);
    add_string(&writer, "run", wanted->shell_line);
    if (wanted->args)
        add_args(&writer);
    if (wanted->files && !add_files(&writer, "files: ", wanted->files, "", error))
        return NULL;
    if (wanted->build_files &&
        !add_files(&writer, "build: {files: ", wanted->build_files, "}", error))
        return NULL;
    add_call(&writer);
    add_input(&writer);
    g_autoptr(GBytes) placeholder = bytes_from_string("");
    // An interactor judges by itself, with an answer file only if one is given.
    bool is_interactive = wanted->interactor || (revision->suite->defaults->checks.interactor &&
                                                 !wanted->checker && !wanted->call);
    if (grades_stdout(wanted) && (!is_interactive || wanted->expected_file))
        add_file(&writer, "expect_file", wanted->has_answers ? IMPORTED_ANSWER : ".txt",
                 wanted->expected_file ?: placeholder);
    if (wanted->grades_stderr)
        add_file(&writer, "expect_stderr_file", ".err", placeholder);
    if (wanted->expected_stderr)
        add_file(&writer, "expect_stderr_file", ".err" IMPORTED_ANSWER, wanted->expected_stderr);
    if (fileset_count(wanted->expected_files) > 0)
        add_expected_files(&writer);
    if (wanted->exit_code)
        add_exit_code(&writer);
    if (wanted->output_files && !add_output_files(&writer, placeholder, error))
        return NULL;
    if (wanted->checker && !add_checker(&writer, "checker", wanted->checker, error))
        return NULL;
    if (wanted->interactor && !add_checker(&writer, "interactor", wanted->interactor, error))
        return NULL;
    if (wanted->entries)
        g_strv_builder_addv(entries, (const char **)wanted->entries);
    add_string(&writer, "hint", wanted->hint);
    return g_strv_builder_end(entries);
}

bool new_case_reads_back(const NewCase *wanted, const Case *test)
{
    return test->worth.hidden == wanted->hidden && test->worth.points == wanted->points &&
           (test->checks.expect || !grades_stdout(wanted) || test->checks.interactor) &&
           g_strcmp0(test->call.code, wanted->call) == 0 &&
           g_strcmp0(test->description, wanted->description) == 0 &&
           g_strcmp0(test->hint, wanted->hint) == 0 &&
           slice_equal(slice_of_bytes(test->run.input), slice_of_bytes(wanted->input)) &&
           (!wanted->args ||
            g_strv_equal((const char *const *)test->run.argv, (const char *const *)wanted->args));
}

char *new_case_list(Arena *arena, const char *key, char *const *items)
{
    if (!items || !*items)
        return NULL;
    GString *entry = g_string_append(g_string_new(key), ": ");
    yaml_text_append_list(entry, items);
    return arena_keep(arena, g_string_free(entry, FALSE), g_free);
}

void new_case_add_entry(Arena *arena, NewCase *wanted, const char *entry)
{
    g_autoptr(GStrvBuilder) entries = g_strv_builder_new();
    g_strv_builder_addv(entries,
                        wanted->entries ? (const char **)wanted->entries : (const char *[]){NULL});
    g_strv_builder_add_many(entries, entry, NULL);
    wanted->entries = arena_keep(arena, g_strv_builder_end(entries), (GDestroyNotify)g_strfreev);
}
