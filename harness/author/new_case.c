// How a new case is written down: its lines of YAML, and the files that they name.
#include "author/add.h"
#include "base/disk.h"
#include "base/text.h"
#include "suite/reader.h"
#include "suite/yaml_text.h"

#include <unistd.h>

enum {
    MAX_INLINE_INPUT_BYTES = 400
};

// It remembers its first mistake.
typedef struct {
    Revision *revision;
    Arena *arena;
    const CaseHome *home;
    const NewCase *wanted;
    GPtrArray *entries;
    GError *error;
} CaseWriter;

static void refuse(CaseWriter *writer, const char *text, const char *why)
{
    g_autofree char *label = text_label(text);
    if (!writer->error)
        fail(&writer->error, FAULT_CALLER, "`%s` %s", label, why);
}

static void add_entry(CaseWriter *writer, const char *entry)
{
    if (entry && !g_utf8_validate(entry, -1, NULL))
        refuse(writer, entry, "is not UTF-8, which YAML needs; spell it another way");
    if (entry)
        g_ptr_array_add(writer->entries, arena_copy(writer->arena, entry));
}

static void add_string(CaseWriter *writer, const char *key, const char *string)
{
    if (string)
        add_entry(writer, yaml_entry(writer->arena, key, slice_of_string(string)));
}

// Without `content` there is no such file.
static void add_file(CaseWriter *writer, const char *key, const char *extension, GBytes *content)
{
    if (content)
        add_string(writer, key,
                   revision_file(writer->revision, writer->home, writer->wanted->name, extension,
                                 content));
}

// `input` ends with a newline whether or not one is typed, so any other input needs a file.
static void add_input(CaseWriter *writer)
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
    add_entry(writer, yaml_entry(writer->arena, "input", input));
}

static void check_file_name(CaseWriter *writer, const char *name)
{
    if (!fileset_name_is_safe(name))
        refuse(writer, name,
               "is not a file within the working folder; use a name such as data.txt");
}

static const char *plan_named_file(CaseWriter *writer, const char *name, const char *extension,
                                   GBytes *content)
{
    g_autofree char *stem = g_strconcat(writer->wanted->name, "-", name, NULL);
    return revision_file(writer->revision, writer->home, stem, extension, content);
}

// Many cases may name one file from outside, which is then copied in once.
static const char *copy_in(CaseWriter *writer, const char *name, const char *path, GBytes *content)
{
    char *key = arena_printf(writer->arena, "%s\n%s", writer->home->file, path);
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
static void append_path(CaseWriter *writer, GString *map, const char *name, const char *path)
{
    g_autofree char *from_suite = path_as_typed_in(writer->revision->suite->path, path);
    g_autofree char *typed = path_as_typed_in(writer->home->file, path);
    bool stays = !g_str_has_prefix(from_suite, "../") && g_utf8_validate(typed, -1, NULL) &&
                 !writer->wanted->is_imported;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_autoptr(GBytes) content =
        folder || writer->error ? NULL : disk_read(path, SUITE_MAX_FILE_BYTES, &writer->error);
    if (content)
        check_file_name(writer, name);
    if (stays || content)
        yaml_text_add_pair(map, name, stays ? typed : copy_in(writer, name, path, content));
    for (const char *inner; folder && !stays && (inner = g_dir_read_name(folder));) {
        g_autofree char *inner_name =
            g_build_filename(g_str_equal(name, ".") ? "" : name, inner, NULL);
        g_autofree char *inner_path = g_build_filename(path, inner, NULL);
        bool may_loop = g_file_test(inner_path, G_FILE_TEST_IS_SYMLINK) &&
                        g_file_test(inner_path, G_FILE_TEST_IS_DIR);
        if (*inner != '.' && !may_loop)
            append_path(writer, map, inner_name, inner_path);
    }
}

// `start` and `end` stand around the map of files.
static void add_files(CaseWriter *writer, const char *start, char *const *files, const char *end)
{
    if (!files)
        return;
    g_autoptr(GString) entry = g_string_append(g_string_new(start), "{}");
    for (; *files; files++) {
        const char *equals = g_file_test(*files, G_FILE_TEST_EXISTS) ? NULL : strchr(*files, '=');
        g_autofree char *name =
            equals ? g_strndup(*files, equals - *files) : g_path_get_basename(*files);
        append_path(writer, entry, name, equals ? equals + 1 : *files);
    }
    add_entry(writer, g_string_append(entry, end)->str);
}

static void add_expectations(CaseWriter *writer)
{
    const NewCase *wanted = writer->wanted;
    g_autoptr(GBytes) placeholder = bytes_from_string("");
    // An interactor judges by itself, with an answer file only if one is given.
    bool is_interactive =
        wanted->interactor ||
        (writer->revision->suite->defaults->checks.interactor && !wanted->checker);
    if (!wanted->ignores_stdout && !wanted->call)
        add_file(writer, "expect_file", wanted->has_answers ? IMPORTED_ANSWER : ".txt",
                 wanted->expected_file
                     ?: is_interactive ? NULL
                                       : placeholder);
    add_file(writer, "expect_stderr_file", ".err", wanted->grades_stderr ? placeholder : NULL);
    add_file(writer, "expect_stderr_file", ".err" IMPORTED_ANSWER, wanted->expected_stderr);
    if (wanted->exit_code)
        add_entry(writer, arena_printf(writer->arena, "exit_code: %d", *wanted->exit_code));
    g_autoptr(GString) entry = g_string_new("output_files: {}");
    FOR_EACH_FILE (file, wanted->expected_files)
        yaml_text_add_pair(entry, file->name,
                           plan_named_file(writer, file->name, IMPORTED_ANSWER, file->content));
    for (char *const *name = wanted->output_files; name && *name; name++) {
        check_file_name(writer, *name);
        yaml_text_add_pair(entry, *name, plan_named_file(writer, *name, ".txt", placeholder));
    }
    if (wanted->output_files || fileset_count(wanted->expected_files) > 0)
        add_entry(writer, entry->str);
}

static void add_checker(CaseWriter *writer, const char *key, const char *checker)
{
    const FileSet *files = writer->wanted->checker_files;
    if (checker && files && !writer->error)
        checker = revision_folder(writer->revision, "validator", files, &writer->error);
    if (!checker || writer->error)
        return;
    if (access(checker, R_OK) != 0)
        fail_errno(&writer->error, FAULT_CALLER, "cannot read %s", checker);
    add_string(writer, key,
               arena_take(writer->arena, path_as_typed_in(writer->home->file, checker)));
}

GStrv new_case_entries(Revision *revision, const CaseHome *home, const NewCase *wanted,
                       GError **error)
{
    Arena *arena = revision->arena;
    CaseWriter writer = {revision, arena, home, wanted, .entries = arena_array(arena)};
    add_string(&writer, "name", wanted->name);
    add_string(&writer, "description", wanted->description);
    add_entry(&writer, arena_printf(arena, "points: %s", points_format(wanted->points).text));
    add_string(&writer, "program", wanted->program);
    add_string(&writer, "run", wanted->shell_line);
    if (wanted->args)
        add_entry(&writer, new_case_list(arena, "args", wanted->args) ?: "args: []");
    add_files(&writer, "files: ", wanted->files, "");
    add_files(&writer, "build: {files: ", wanted->build_files, "}");
    add_string(&writer, "call", wanted->call);
    add_input(&writer);
    add_expectations(&writer);
    add_checker(&writer, "checker", wanted->checker);
    add_checker(&writer, "interactor", wanted->interactor);
    for (char *const *entry = wanted->entries; entry && *entry; entry++)
        add_entry(&writer, *entry);
    add_string(&writer, "hint", wanted->hint);
    if (!writer.error)
        return (GStrv)writer.entries->pdata;
    g_propagate_error(error, writer.error);
    return NULL;
}

char *new_case_list(Arena *arena, const char *key, char *const *items)
{
    if (!items || !*items)
        return NULL;
    g_autoptr(GString) list = g_string_new(NULL);
    yaml_text_append_list(list, items);
    return arena_printf(arena, "%s: %s", key, list->str);
}

GPtrArray *new_case_files(Arena *arena, const Node *list)
{
    GPtrArray *files = arena_array(arena);
    Field items = {"files", list};
    for (size_t i = 0; i < field_count(items); i++) {
        const Node *item = field_item(items, i).node;
        bool is_map = item->kind == NODE_MAP;
        for (size_t k = 0; k < (is_map ? item->count : 1); k++) {
            g_autofree char *path =
                suite_path_beside(item->place.file, (is_map ? item->items[k] : item)->text);
            g_autofree char *name =
                is_map ? g_strdup(item->keys[k]->text) : g_path_get_basename(path);
            g_ptr_array_add(files, arena_printf(arena, "%s=%s", name, path));
        }
    }
    return files;
}

void new_case_add_entry(Arena *arena, NewCase *wanted, const char *entry)
{
    wanted->entries = arena_strings_with(arena, wanted->entries, entry);
}
