#include "author/new_case.h"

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

// A file within the suite's folder is named where it is. Any other is copied in, so that the suite
// stays whole when it is moved.
static bool append_data_file(Writer *writer, GString *entry, const char *argument, GError **error)
{
    const char *equals = g_file_test(argument, G_FILE_TEST_EXISTS) ? NULL : strchr(argument, '=');
    const char *path = equals ? equals + 1 : argument;
    g_autofree char *name =
        equals ? g_strndup(argument, equals - argument) : g_path_get_basename(path);
    g_autoptr(GBytes) content = disk_read(path, SUITE_MAX_FILE_BYTES, error);
    if (!content || !check_file_name(name, error))
        return false;
    g_autofree char *from_suite = path_as_typed_in(writer->revision->suite->path, path);
    g_autofree char *typed = path_as_typed_in(writer->home->file, path);
    bool stays = !g_str_has_prefix(from_suite, "../") && g_utf8_validate(typed, -1, NULL);
    yaml_text_add_pair(entry, name, stays ? typed : plan_named_file(writer, name, ".in", content));
    return true;
}

static bool add_data_files(Writer *writer, GError **error)
{
    g_autoptr(GString) entry = g_string_new("files: {}");
    for (char *const *file = writer->wanted->files; *file; file++)
        if (!append_data_file(writer, entry, *file, error))
            return false;
    g_strv_builder_add(writer->entries, entry->str);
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

static bool add_checker(Writer *writer, GError **error)
{
    const char *checker = writer->wanted->checker;
    if (access(checker, R_OK) != 0)
        return fail_errno(error, FAULT_CALLER, "cannot read %s", checker);
    g_autofree char *typed = path_as_typed_in(writer->home->file, checker);
    if (!check_text("the checker", typed, error))
        return false;
    add_string(writer, "checker", typed);
    return true;
}

GStrv new_case_entries(Revision *revision, const CaseHome *home, const NewCase *wanted,
                       GError **error)
{
    if (!check_text("the description", wanted->description, error) ||
        !check_text("the hint", wanted->hint, error) ||
        !check_texts("the argument", wanted->args, error) ||
        !check_texts("the file", wanted->files, error) ||
        !check_texts("the file", wanted->output_files, error))
        return NULL;

    g_autoptr(GStrvBuilder) entries = g_strv_builder_new();
    Writer writer = {revision, home, wanted, entries};
    add_string(&writer, "name", wanted->name);
    add_string(&writer, "description", wanted->description);
    g_autofree char *points = g_strconcat("points: ", points_format(wanted->points).text, NULL);
    g_strv_builder_add(entries, points);
    if (wanted->args)
        add_args(&writer);
    if (wanted->files && !add_data_files(&writer, error))
        return NULL;
    add_input(&writer);
    g_autoptr(GBytes) placeholder = bytes_from_string("");
    if (!wanted->ignores_stdout)
        add_file(&writer, "expect_file", ".txt", wanted->expected_file ?: placeholder);
    if (wanted->grades_stderr)
        add_file(&writer, "expect_stderr_file", ".err", placeholder);
    if (wanted->exit_code)
        add_exit_code(&writer);
    if (wanted->output_files && !add_output_files(&writer, placeholder, error))
        return NULL;
    if (wanted->checker && !add_checker(&writer, error))
        return NULL;
    add_string(&writer, "hint", wanted->hint);
    return g_strv_builder_end(entries);
}

bool new_case_reads_back(const NewCase *wanted, const Case *test)
{
    return test->worth.hidden == wanted->hidden && test->worth.points == wanted->points &&
           (test->checks.expect || wanted->ignores_stdout) &&
           g_strcmp0(test->description, wanted->description) == 0 &&
           g_strcmp0(test->hint, wanted->hint) == 0 &&
           slice_equal(slice_of_bytes(test->run.input), slice_of_bytes(wanted->input)) &&
           (!wanted->args ||
            g_strv_equal((const char *const *)test->run.argv, (const char *const *)wanted->args));
}
