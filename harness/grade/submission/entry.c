#include "grade/submission/entry.h"

#include "base/fileset.h"
#include "base/lists.h"
#include "base/sizes.h"

#include <archive.h>
#include <archive_entry.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 64 * KB,
    PATH_MAX_BYTES = 1024,
};

static const char LINK[] = "it is a link, and links are not followed";
static const char SPECIAL[] = "it is not a regular file";
static const char TOO_LONG[] = "its name is too long";

static bool fail_damaged(struct archive *archive, GError **error)
{
    const char *detail = archive_error_string(archive);
    return fail(error, FAULT_CALLER, "it is damaged or not an archive (%s)",
                detail ? detail : "it ends early");
}

bool entry_read(const Entry *entry, GByteArray *content, size_t length, GError **error)
{
    if (!entry->archive)
        length = MIN(length, (size_t)entry->size);
    for (ssize_t count = 1; count > 0 && content->len < length;) {
        guint8 chunk[CHUNK_BYTES];
        size_t wanted = MIN(sizeof chunk, length - content->len);
        count = entry->archive
                    ? archive_read_data(entry->archive, chunk, wanted)
                    : pread(entry->descriptor, chunk, wanted, entry->offset + content->len);
        if (count < 0)
            return entry->archive ? fail_damaged(entry->archive, error)
                                  : fail_errno(error, FAULT_HOST, "reading failed");
        g_byte_array_append(content, chunk, (guint)count);
    }
    return true;
}

static char *identity_of(const struct stat *status)
{
    return g_strdup_printf("%jx:%jx", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
}

Exclusions *exclusions_new(const GPtrArray *paths)
{
    Exclusions *excluded = string_table_new();
    for (size_t i = 0; paths && i < paths->len; i++) {
        struct stat status;
        if (stat(paths->pdata[i], &status) == 0)
            g_hash_table_add(excluded, identity_of(&status));
    }
    return excluded;
}

typedef struct {
    Exclusions *excluded;
    Visitor *visit;
    void *context;
} DiskWalk;

static int is_child(const struct dirent *child)
{
    return !g_str_equal(child->d_name, ".") && !g_str_equal(child->d_name, "..");
}

static int compare_children(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static Walk walk_path(const DiskWalk *walk, int parent, const char *path, const char *name);

static Walk walk_children(const DiskWalk *walk, const Entry *folder)
{
    struct dirent **children = NULL;
    int count = scandirat(folder->descriptor, ".", &children, is_child, compare_children);
    if (count < 0) {
        Entry entry = {.name = folder->name, .kind = ENTRY_UNREADABLE, .reason = g_strerror(errno)};
        return walk->visit(&entry, walk->context);
    }
    Walk step = WALK_ON;
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_build_filename(folder->name, children[i]->d_name, NULL);
        if (step != WALK_STOP)
            step = walk_path(walk, folder->descriptor, children[i]->d_name, name);
        free(children[i]);
    }
    free(children);
    return step;
}

static bool is_excluded(const DiskWalk *walk, const struct stat *status)
{
    g_autofree char *identity = identity_of(status);
    return walk->excluded && g_hash_table_contains(walk->excluded, identity);
}

static Walk walk_path(const DiskWalk *walk, int parent, const char *path, const char *name)
{
    bool is_top = parent == AT_FDCWD;
    struct stat status;
    Entry entry = {.name = name, .kind = ENTRY_REFUSED, .descriptor = -1};
    if (fstatat(parent, path, &status, is_top ? 0 : AT_SYMLINK_NOFOLLOW) != 0) {
        entry.kind = ENTRY_UNREADABLE;
    } else if (!is_top && is_excluded(walk, &status)) {
        return WALK_ON;
    } else if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
        entry.reason = S_ISLNK(status.st_mode) ? LINK : SPECIAL;
    } else if (strlen(name) > PATH_MAX_BYTES) {
        entry.reason = TOO_LONG;
    } else {
        int flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK | (is_top ? 0 : O_NOFOLLOW);
        entry.descriptor = openat(parent, path, flags);
        entry.size = status.st_size;
        entry.kind = entry.descriptor < 0      ? ENTRY_UNREADABLE
                     : S_ISDIR(status.st_mode) ? ENTRY_FOLDER
                                               : ENTRY_FILE;
    }
    if (entry.kind == ENTRY_UNREADABLE)
        entry.reason = g_strerror(errno);

    Walk step = walk->visit(&entry, walk->context);
    if (entry.kind == ENTRY_FOLDER && step == WALK_ON)
        step = walk_children(walk, &entry);
    if (entry.descriptor >= 0)
        close(entry.descriptor);
    return step;
}

void entry_walk_disk(const char *path, const char *name, Exclusions *excluded, Visitor *visit,
                     void *context)
{
    walk_path(&(DiskWalk){excluded, visit, context}, AT_FDCWD, path, name);
}

// `name` without the "./", doubled slashes and final slash that archivers write.
static char *tidy_name(const char *name, bool *too_long)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    GString *tidy = g_string_new(name[0] == '/' ? "/" : "");
    for (char **part = parts; *part; part++) {
        *too_long |= strlen(*part) > NAME_MAX;
        if (**part && !g_str_equal(*part, "."))
            g_string_append_printf(tidy, "%s/", *part);
    }
    g_string_truncate(tidy, tidy->len - (tidy->len > 0));
    *too_long |= tidy->len > PATH_MAX_BYTES;
    return g_string_free(tidy, FALSE);
}

static Walk visit_header(struct archive *archive, struct archive_entry *header, Visitor *visit,
                         void *context)
{
    const char *stored_name = archive_entry_pathname(header);
    bool too_long = false;
    // libarchive turns a DOS zip's backslashes only in names that it can decode.
    g_autofree char *path = g_strdup(stored_name ? stored_name : "?");
    if (archive_format(archive) == ARCHIVE_FORMAT_ZIP && !strchr(path, '/'))
        g_strdelimit(path, "\\", '/');
    g_autofree char *name = tidy_name(path, &too_long);
    mode_t type = archive_entry_filetype(header);
    if (!*name && type == AE_IFDIR)
        return WALK_ON;

    Entry entry = {.name = name, .size = archive_entry_size(header), .archive = archive};
    if (!stored_name)
        entry.reason = "its name cannot be decoded";
    else if (!fileset_name_is_safe(name))
        entry.reason = REASON_ESCAPES;
    else if (too_long)
        entry.reason = TOO_LONG;
    else if (type == AE_IFLNK || archive_entry_hardlink(header))
        entry.reason = LINK;
    else if (type != AE_IFREG && type != AE_IFDIR)
        entry.reason = SPECIAL;
    entry.kind = entry.reason ? ENTRY_REFUSED : type == AE_IFDIR ? ENTRY_FOLDER : ENTRY_FILE;
    return visit(&entry, context);
}

static bool walk_headers(struct archive *archive, ArchiveBudget *budget, Visitor *visit,
                         void *context, GError **error)
{
    const int64_t allowed_bytes = budget->unpacked_bytes;
    for (;;) {
        struct archive_entry *header;
        int status = archive_read_next_header(archive, &header);
        if (status == ARCHIVE_EOF)
            return true;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return fail_damaged(archive, error);
        if (archive_entry_is_encrypted(header))
            return fail(error, FAULT_CALLER, "it is protected by a password");
        if (!archive_entry_pathname(header) && MB_CUR_MAX == 1)
            return fail(error, FAULT_HOST,
                        "its names need the locale C.UTF-8, which this host lacks");
        if (budget->entries == 0)
            return fail(error, FAULT_CALLER, "it has too many entries");
        // Skipping a compressed entry costs as much as reading it, and headers can be huge too.
        int64_t size = MAX(archive_entry_size(header), 0);
        if (size > budget->unpacked_bytes || archive_filter_bytes(archive, 0) > allowed_bytes)
            return fail(error, FAULT_CALLER, "it is too large when unpacked");
        budget->entries--;
        budget->unpacked_bytes -= size;
        if (visit_header(archive, header, visit, context) == WALK_STOP)
            return true;
    }
}

typedef struct archive EntryReader;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EntryReader, archive_read_free)

// Not "all" formats and filters: some of those start other programs, or need an XML parser.
static EntryReader *reader_new(void)
{
    EntryReader *reader = archive_read_new();
    archive_read_support_format_zip(reader);
    archive_read_support_format_tar(reader);
    archive_read_support_format_7zip(reader);
    archive_read_support_format_rar(reader);
    archive_read_support_format_rar5(reader);
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_filter_zstd(reader);
    return reader;
}

bool entry_walk_archive(Slice archive, ArchiveBudget *budget, Visitor *visit, void *context,
                        GError **error)
{
    g_autoptr(EntryReader) reader = reader_new();
    if (archive_read_open_memory(reader, archive.data, archive.length) != ARCHIVE_OK)
        return fail_damaged(reader, error);
    return walk_headers(reader, budget, visit, context, error);
}

bool entry_walk_archive_file(const char *path, ArchiveBudget *budget, Visitor *visit, void *context,
                             GError **error)
{
    g_autoptr(EntryReader) reader = reader_new();
    if (archive_read_open_filename(reader, path, CHUNK_BYTES) != ARCHIVE_OK)
        return fail_damaged(reader, error);
    return walk_headers(reader, budget, visit, context, error);
}
