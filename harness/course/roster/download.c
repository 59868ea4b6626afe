#include "course/roster/download.h"

#include "base/fileset.h"
#include "base/sizes.h"
#include "grade/submission/intake.h"
#include "grade/submission/role.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    COPY_BYTES = 256 * KB,
    REFUSED_MAX_DEPTH = 8, // enough to tell whose it is; such a name may be of any length
};

static void node_free(void *data)
{
    DownloadItem *node = data;
    g_clear_pointer(&node->children, g_ptr_array_unref);
    FREE_ALL(node->name, node->reason, node->path, node);
}

static DownloadItem *node_add(DownloadItem *parent, const char *name, EntryKind kind,
                              const char *reason)
{
    DownloadItem *node = g_new(DownloadItem, 1);
    *node = (DownloadItem){.name = g_strdup(name), .kind = kind, .reason = g_strdup(reason)};
    if (parent && !parent->children)
        parent->children = g_ptr_array_new_with_free_func(node_free);
    if (parent)
        g_ptr_array_add(parent->children, node);
    return node;
}

typedef struct {
    Download *download;
    GHashTable *folders; // from a path to its DownloadItem
    GError *error;
} ArchiveCopy;

// Makes the folders that `entry` lies in, as far as they are safe and not clutter, and gives the
// last one, or NULL if no more is to be kept. `rest` is what is left of the name.
static DownloadItem *make_folders(ArchiveCopy *copy, const Entry *entry, const char **rest)
{
    g_autofree char *path = g_strconcat(entry->name, entry->kind == ENTRY_FOLDER ? "/" : "", NULL);
    DownloadItem *folder = copy->download->root;
    size_t start = 0;
    for (int depth = 0; strchr(path + start, '/'); depth++) {
        size_t end = strchr(path + start, '/') - path;
        g_autofree char *name = g_strndup(path + start, end - start);
        if (entry->kind == ENTRY_REFUSED &&
            (depth == REFUSED_MAX_DEPTH || !fileset_name_is_safe(name)))
            break;
        g_autofree char *key = g_strndup(path, end + 1);
        DownloadItem *parent = folder;
        if (!(folder = g_hash_table_lookup(copy->folders, key))) {
            folder = node_add(parent, name, ENTRY_FOLDER, NULL);
            g_hash_table_insert(copy->folders, g_strdup(key), folder);
        }
        if (role_of(key + start) == ROLE_CLUTTER)
            return NULL;
        start = end + 1;
    }
    *rest = entry->name + start;
    return entry->kind == ENTRY_FOLDER ? NULL : folder;
}

static bool fail_to_spool(GError **error)
{
    return fail_errno(error, FAULT_HOST, "cannot unpack the class into %s", g_get_tmp_dir());
}

static bool copy_content(FILE *spool, const Entry *entry, DownloadItem *node, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GByteArray) magic = g_byte_array_sized_new(MAGIC_BYTES);
    bool intact = entry_read(entry, magic, MAGIC_BYTES, &cause);
    g_autoptr(GByteArray) chunk = g_byte_array_append(g_byte_array_new(), magic->data, magic->len);
    node->offset = ftello(spool);
    while (intact && chunk->len > 0) {
        if (fwrite(chunk->data, chunk->len, 1, spool) != 1)
            return fail_to_spool(error);
        node->kept += chunk->len;
        node->size = MAX(node->kept, entry->size);
        if (!intake_may_read(node->name, node->size, magic))
            return true;
        intact = entry_read(entry, g_byte_array_set_size(chunk, 0), COPY_BYTES, &cause);
    }
    // The damage is to the download, and so not the student's doing.
    if (!intact || node->kept < entry->size) {
        node->kind = ENTRY_UNREADABLE;
        node->reason = g_strdup(cause ? cause->message : "it ends early");
    }
    return true;
}

static Walk copy_entry(const Entry *entry, void *context)
{
    ArchiveCopy *copy = context;
    const char *name = NULL;
    DownloadItem *folder = make_folders(copy, entry, &name);
    if (!folder)
        return WALK_ON;
    DownloadItem *node = node_add(folder, name, entry->kind, entry->reason);
    bool is_copied =
        entry->kind != ENTRY_FILE || copy_content(copy->download->spool, entry, node, &copy->error);
    return is_copied ? WALK_ON : WALK_STOP;
}

static bool copy_archive(Download *download, const char *path, GError **error)
{
    g_autofree char *spool_path = g_build_filename(g_get_tmp_dir(), "pegmark-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(spool_path, O_RDWR | O_CLOEXEC, 0600);
    if (descriptor < 0 || unlink(spool_path) != 0 || !(download->spool = fdopen(descriptor, "w")))
        return fail_to_spool(error);

    g_autoptr(GError) cause = NULL;
    g_autoptr(GHashTable) folders = string_table_new();
    ArchiveCopy copy = {.download = download, .folders = folders};
    ArchiveBudget budget = {DOWNLOAD_MAX_ENTRIES, DOWNLOAD_UNPACKED_MAX_GB * GB};
    if (!entry_walk_archive_file(path, &budget, copy_entry, &copy, &cause))
        return error_fault(cause) == FAULT_HOST
                   ? fail(error, FAULT_HOST, "cannot read %s: %s", path, cause->message)
                   : fail(error, FAULT_CALLER,
                          "cannot read %s: %s; a class is a folder, or a whole zip or tar of at "
                          "most %d entries and %d GB",
                          path, cause->message, DOWNLOAD_MAX_ENTRIES, DOWNLOAD_UNPACKED_MAX_GB);
    if (copy.error) {
        g_propagate_error(error, copy.error);
        return false;
    }
    return fflush(download->spool) == 0 || fail_to_spool(error);
}

Download *download_open(const char *path, const GPtrArray *excluded, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return no_result(fail_errno(error, FAULT_CALLER, "cannot read %s", path));
    Download *download = g_new0(Download, 1);
    download->root = node_add(NULL, "", ENTRY_FOLDER, NULL);
    download->excluded = exclusions_new(excluded);
    if (S_ISDIR(status.st_mode))
        download->root->path = g_strdup(path);
    else if (!copy_archive(download, path, error))
        g_clear_pointer(&download, download_free);
    return download;
}

void download_free(Download *download)
{
    if (!download)
        return;
    node_free(download->root);
    g_hash_table_unref(download->excluded);
    if (download->spool)
        fclose(download->spool);
    g_free(download);
}

static Walk add_child(const Entry *entry, void *context)
{
    DownloadItem *folder = context;
    if (!*entry->name)
        return WALK_ON;
    DownloadItem *child = node_add(folder, entry->name, entry->kind, entry->reason);
    if (entry->kind != ENTRY_REFUSED)
        child->path = g_build_filename(folder->path, entry->name, NULL);
    return folder->children->len < DOWNLOAD_MAX_ENTRIES ? WALK_PAST : WALK_STOP;
}

static int compare_nodes(const void *a, const void *b)
{
    return strcmp((*(DownloadItem *const *)a)->name, (*(DownloadItem *const *)b)->name);
}

const GPtrArray *download_list(const Download *download, DownloadItem *folder)
{
    if (!folder->children) {
        folder->children = g_ptr_array_new_with_free_func(node_free);
        if (folder->path)
            entry_walk_disk(folder->path, "", download->excluded, add_child, folder);
    }
    g_ptr_array_sort(folder->children, compare_nodes);
    return folder->children;
}

static Walk walk_node(const Download *download, const DownloadItem *node, const char *name,
                      Visitor *visit, void *context)
{
    Entry entry = {
        .name = name,
        .kind = node->kind,
        .reason = node->reason,
        .size = node->size,
        .descriptor = download->spool ? fileno(download->spool) : -1,
        .offset = node->offset,
    };
    Walk step = visit(&entry, context);
    if (step != WALK_ON || !node->children)
        return step;
    for (size_t i = 0; i < node->children->len && step != WALK_STOP; i++) {
        const DownloadItem *child = node->children->pdata[i];
        g_autofree char *child_name = g_build_filename(name, child->name, NULL);
        step = walk_node(download, child, child_name, visit, context);
    }
    return step;
}

void download_walk(const Download *download, const DownloadItem *node, const char *name,
                   Visitor *visit, void *context)
{
    if (node->path)
        entry_walk_disk(node->path, name, download->excluded, visit, context);
    else
        walk_node(download, node, name, visit, context);
}

typedef struct {
    size_t max_bytes;
    GBytes *content;
} Reading;

static Walk read_file(const Entry *entry, void *context)
{
    Reading *reading = context;
    g_autoptr(GByteArray) content = g_byte_array_new();
    if (entry->kind == ENTRY_FILE && entry_read(entry, content, reading->max_bytes, NULL))
        reading->content = g_byte_array_free_to_bytes(g_steal_pointer(&content));
    return WALK_STOP;
}

GBytes *download_read(const Download *download, const DownloadItem *file, size_t max_bytes)
{
    Reading reading = {.max_bytes = file->path ? max_bytes : MIN(max_bytes, (size_t)file->kept)};
    download_walk(download, file, file->name, read_file, &reading);
    return reading.content;
}
