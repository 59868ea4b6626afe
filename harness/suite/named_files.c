#include "suite/named_files.h"

#include "base/digest.h"
#include "base/disk.h"
#include "base/text.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

// The name under which a folder's files go straight into the working folder.
#define HERE "."
enum {
    MAX_FILES_IN_A_LIST = 1000
};

static char *note_path(Reader *reader, const char *path)
{
    void *known;
    if (g_hash_table_lookup_extended(reader->contents, path, &known, NULL))
        return known;
    char *kept = arena_copy(reader->arena, path);
    g_hash_table_insert(reader->contents, kept, NULL);
    g_ptr_array_add(reader->suite->paths, kept);
    return kept;
}

char *read_path(Reader *reader, Field field)
{
    const char *typed = read_string(reader, field);
    if (!typed)
        return NULL;
    if (!*typed) {
        reader_fail(reader, field.node->place, "`%s` is empty; write a path", field.key);
        return NULL;
    }
    g_autofree char *path = suite_path_beside(reader->document->path, typed);
    return note_path(reader, path);
}

static void refuse_path(Reader *reader, Field field, const char *path, const char *reason)
{
    const char *advice = "paths are relative to the file that names them";
    if (strchr(field.node->text, '\\'))
        advice = "write paths with / between folders";
    else if (access(path, F_OK) != 0 &&
             (g_str_has_prefix(field.key, "expect") || g_str_equal(field.key, "output_files")))
        advice = "correct the path, or let `pegmark record` write the file";
    reader_fail(reader, field.node->place, "cannot read %s: %s; %s",
                reader->secret ? "the file named here" : path, reason, advice);
}

static GBytes *draft_of(const Reader *reader, const char *path)
{
    return reader->drafts ? g_hash_table_lookup(reader->drafts, path) : NULL;
}

// Why `path` is no readable file of at most `max_bytes`, in words that do not repeat it; or NULL.
static const char *obstacle(Reader *reader, const char *path, size_t max_bytes)
{
    GBytes *draft = draft_of(reader, path);
    struct stat status = {.st_mode = S_IFREG};
    if (!draft && (stat(path, &status) != 0 || access(path, R_OK) != 0))
        return g_strerror(errno);
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file";
    size_t size = draft ? g_bytes_get_size(draft) : (size_t)status.st_size;
    if (size <= max_bytes && reader->content_bytes + size <= SUITE_MAX_TOTAL_BYTES)
        return NULL;
    char *limit = g_strdup_printf("it is past the limit of %zu MB, or of %d MB for all files",
                                  max_bytes >> 20, SUITE_MAX_TOTAL_BYTES >> 20);
    return arena_take(reader->arena, limit);
}

static GBytes *load(Reader *reader, char *path, size_t max_bytes)
{
    GBytes *draft = draft_of(reader, path);
    GBytes *content = arena_keep_bytes(
        reader->arena, draft ? g_bytes_ref(draft) : disk_read(path, max_bytes, &reader->error));
    if (content) {
        g_hash_table_insert(reader->contents, path, content);
        reader->content_bytes += g_bytes_get_size(content);
        digest_add(reader->digest, slice_of_bytes(content));
    }
    return content;
}

static GBytes *load_once(Reader *reader, Field field, char *path, size_t max_bytes)
{
    if (reader->error || !path)
        return NULL;
    GBytes *content = g_hash_table_lookup(reader->contents, path);
    if (content)
        return content;
    const char *reason = obstacle(reader, path, max_bytes);
    if (reason)
        refuse_path(reader, field, path, reason);
    return reason ? NULL : load(reader, path, max_bytes);
}

// A file is known by the first path that led to it, however later ones spell it.
static char *first_spelling(Reader *reader, char *path)
{
    if (!path)
        return NULL;
    g_autofree char *real = disk_resolve(path);
    char *first = g_hash_table_lookup(reader->spellings, real);
    if (!first)
        g_hash_table_insert(reader->spellings, arena_copy(reader->arena, real), path);
    return first ?: path;
}

static GBytes *load_given(Reader *reader, Field field, char *path)
{
    path = first_spelling(reader, path);
    if (path)
        g_hash_table_add(reader->suite->given_paths, path);
    return load_once(reader, field, path, SUITE_MAX_FILE_BYTES);
}

GBytes *read_file(Reader *reader, Field field)
{
    return load_given(reader, field, read_path(reader, field));
}

bool reader_awaits_file(const Reader *reader, const char *path)
{
    return reader->purpose == SUITE_FOR_RECORDING && !draft_of(reader, path) &&
           access(path, F_OK) != 0 && errno == ENOENT;
}

GBytes *read_recorded_file(Reader *reader, Field field, char **path)
{
    *path = first_spelling(reader, read_path(reader, field));
    bool is_awaited = *path && reader_awaits_file(reader, *path);
    return is_awaited ? NULL : load_once(reader, field, *path, SUITE_MAX_FILE_BYTES);
}

// Adds up the files that the tree names, each once.
static void weigh(Reader *reader, const Node *node, bool names_files, GHashTable *seen,
                  size_t *bytes)
{
    if (node->kind == NODE_TEXT && names_files) {
        char *path = suite_path_beside(node->place.file, node->text);
        struct stat status;
        bool is_file = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                       status.st_size <= SUITE_MAX_FILE_BYTES;
        *bytes += g_hash_table_add(seen, path) && is_file ? (size_t)status.st_size : 0;
        if (*bytes > SUITE_MAX_TOTAL_BYTES)
            reader_fail(reader, node->place,
                        "with this file, the suite is past the limit of %d MB for all files; use "
                        "fewer or smaller ones",
                        SUITE_MAX_TOTAL_BYTES >> 20);
    }
    for (size_t i = 0; i < node->count && !reader->error; i++) {
        const char *key = node->kind == NODE_MAP ? node->keys[i]->text : "";
        if (!g_str_has_prefix(key, "x-"))
            weigh(reader, node->items[i],
                  names_files || g_str_has_suffix(key, "_file") || g_str_has_suffix(key, "files"),
                  seen, bytes);
    }
}

// What is too large is refused before any of it is read.
static const Document *parse(Reader *reader, const char *path, GBytes *saved)
{
    const Document *document =
        saved ? document_parse(reader->arena, path, saved, &reader->error) : NULL;
    g_autoptr(GHashTable) seen = string_table_new();
    FOR_EACH (const char *, known, reader->suite->paths)
        g_hash_table_add(seen, g_strdup(known));
    size_t bytes = reader->content_bytes;
    if (document && document->root)
        weigh(reader, document->root, false, seen, &bytes);
    return document;
}

const Document *read_document(Reader *reader, Field field)
{
    char *path = read_path(reader, field);
    return parse(reader, path, load_once(reader, field, path, DOCUMENT_MAX_BYTES));
}

const Document *reader_open(Reader *reader, const char *path)
{
    return parse(reader, path, load(reader, note_path(reader, path), DOCUMENT_MAX_BYTES));
}

// Its names in order, without dot files.
static GPtrArray *list_folder(Reader *reader, Field field, const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder)
        refuse_path(reader, field, path, "the folder cannot be listed");
    GPtrArray *names = strings_new();
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (*name != '.')
            g_ptr_array_add(names, g_strdup(name));
    text_sort(names);
    return names;
}

// A checker decides verdicts, so the files in its folder count towards the suite's digest.
static void digest_folder(Reader *reader, Field field, const char *path)
{
    g_autoptr(GPtrArray) names = list_folder(reader, field, path);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *file = g_build_filename(path, names->pdata[i], NULL);
        g_autoptr(GBytes) content = disk_read(file, SUITE_MAX_FILE_BYTES, NULL);
        if (content)
            digest_add(reader->digest, slice_of_bytes(content));
    }
}

char *read_checker(Reader *reader, Field field)
{
    const char *typed = read_string(reader, field);
    if (!typed || (!*typed && !node_is_blank(field.node)))
        return NULL;
    guint known_paths = reader->suite->paths->len;
    char *path = read_path(reader, field);
    if (!path || !g_file_test(path, G_FILE_TEST_IS_DIR))
        load_once(reader, field, path, SUITE_MAX_FILE_BYTES);
    else if (reader->suite->paths->len > known_paths)
        digest_folder(reader, field, path);
    return path;
}

// Why `name` cannot join `names` in one folder, or NULL. In `names`, folders map to NULL.
static const char *claim_name(Reader *reader, GHashTable *names, char *name)
{
    if (!fileset_name_is_safe(name) || strlen(name) > NAME_MAX)
        return "is not a file within the working folder; use a name such as data.txt";
    bool taken = !g_hash_table_insert(names, name, name);
    for (const char *slash = name; !taken && (slash = strchr(slash + 1, '/'));) {
        char *folder = arena_text(reader->arena, (Slice){name, slash - name});
        taken = g_hash_table_lookup(names, folder);
        g_hash_table_insert(names, folder, NULL);
    }
    return taken ? "clashes with another file of this list; name them with {name: path}" : NULL;
}

static void add_named_file(Reader *reader, GHashTable *names, const Node *key, Field path,
                           NamedFileFunction *add, void *data)
{
    char *typed = read_string(reader, path);
    if (!typed)
        return;
    char *name = key ? key->text : arena_take(reader->arena, g_path_get_basename(typed));
    bool is_here = g_str_equal(name, HERE) && !g_str_equal(path.key, "output_files");
    const char *mistake = is_here ? NULL : claim_name(reader, names, name);
    Place place = (key ?: path.node)->place;
    if (mistake)
        reader_fail(reader, place, "%s %s", reader_quote(reader, name), mistake);
    else if (g_hash_table_size(names) > MAX_FILES_IN_A_LIST)
        reader_fail(reader, place, "`%s` is past the limit of %d files; use fewer", path.key,
                    MAX_FILES_IN_A_LIST);
    else
        add(reader, name, path, data);
}

void read_named_files(Reader *reader, Field list, NamedFileFunction *add, void *data)
{
    if (!list.node)
        return;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < field_count(list); i++) {
        Field item = field_item(list, i);
        const Node *map = item.node->kind == NODE_MAP ? item.node : NULL;
        if (!map)
            add_named_file(reader, names, NULL, item, add, data);
        for (size_t k = 0; map && k < map->count; k++)
            add_named_file(reader, names, map->keys[k], (Field){list.key, map->items[k]}, add,
                           data);
    }
}

// Everything in a folder, but for dot files and links to folders.
static void add_folder(Reader *reader, FileSet *files, const char *name, const char *path,
                       Field typed)
{
    g_autoptr(GPtrArray) entries = list_folder(reader, typed, path);
    if (entries->len == 0 && *name) {
        g_autofree char *mark = g_build_filename(name, FILESET_EMPTY_FOLDER, NULL);
        g_autoptr(GBytes) nothing = bytes_from_string("");
        fileset_put(files, mark, nothing);
    }
    for (guint i = 0; i < entries->len && !reader->error; i++) {
        g_autofree char *inner_name = g_build_filename(name, entries->pdata[i], NULL);
        g_autofree char *inner = g_build_filename(path, entries->pdata[i], NULL);
        bool is_folder = g_file_test(inner, G_FILE_TEST_IS_DIR);
        GBytes *content = is_folder ? NULL : load_given(reader, typed, note_path(reader, inner));
        if (content)
            fileset_put(files, inner_name, content);
        else if (is_folder && !g_file_test(inner, G_FILE_TEST_IS_SYMLINK))
            add_folder(reader, files, inner_name, inner, typed);
        if (fileset_count(files) > MAX_FILES_IN_A_LIST)
            reader_fail(reader, typed.node->place, "`%s` is past the limit of %d files; use fewer",
                        typed.key, MAX_FILES_IN_A_LIST);
    }
}

static void add_to_fileset(Reader *reader, char *name, Field typed, void *files)
{
    char *path = read_path(reader, typed);
    if (path && g_file_test(path, G_FILE_TEST_IS_DIR)) {
        add_folder(reader, files, g_str_equal(name, HERE) ? "" : name, path, typed);
        digest_add_string(reader->digest, fileset_sha256(files));
        return;
    }
    GBytes *content = load_given(reader, typed, path);
    if (content && g_str_equal(name, HERE))
        reader_fail(reader, typed.node->place,
                    "only a folder can be put at `.`; give this file a name");
    else if (content)
        fileset_put(files, name, content);
}

FileSet *read_fileset(Reader *reader, Field field)
{
    FileSet *files = arena_fileset(reader->arena);
    read_named_files(reader, field, add_to_fileset, files);
    if (field.node)
        g_hash_table_insert(reader->suite->filesets, (void *)field.node, files);
    return files;
}
