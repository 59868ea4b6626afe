// The entries of folders and archives, read in one way. No link is followed, nothing is unpacked
// to a path that an archive chose, and nothing is read until it is asked for.
#pragma once

#include "base/error.h"
#include "base/slice.h"

#include <stdint.h>

typedef enum {
    ENTRY_FILE,
    ENTRY_FOLDER,
    ENTRY_REFUSED,    // a link, a device or an unsafe name: the submitter's doing
    ENTRY_UNREADABLE, // the host would not open it
} EntryKind;

#define REASON_ESCAPES "its path leads out of the archive"

typedef struct {
    const char *name; // safe (base/fileset.h) unless the entry is refused
    EntryKind kind;
    const char *reason; // why it is refused or unreadable: "it is a link"
    int64_t size;       // as declared; an archive may lie

    // A file's bytes come from `archive` if it is set, else from `descriptor` at `offset`.
    struct archive *archive;
    int descriptor;
    int64_t offset;
} Entry;

// Reads on until `content`, which holds the bytes read so far, has `length` bytes or the file
// ends. A damaged archive is a FAULT_CALLER, and any other failure a FAULT_HOST.
bool entry_read(const Entry *entry, GByteArray *content, size_t length, GError **error);

typedef enum {
    WALK_ON,
    WALK_PAST, // do not enter this folder; an archive's entries come all the same
    WALK_STOP,
} Walk;

typedef Walk Visitor(const Entry *entry, void *context);

// A set of files and folders, known by identity and not by the path that leads to them.
typedef GHashTable Exclusions;

// `paths` may be NULL, and may name what does not exist.
Exclusions *exclusions_new(const GPtrArray *paths);

// Visits `path` as `name`, then what it holds, in order of name. `path` itself may be a link and
// is never excluded. `name` is "" for a folder whose entries are to have no prefix.
void entry_walk_disk(const char *path, const char *name, Exclusions *excluded, Visitor *visit,
                     void *context);

typedef struct {
    size_t entries;
    int64_t unpacked_bytes; // of all entries, also those that are not read
} ArchiveBudget;

// These visit an archive's entries in its own order, and take them out of `budget`. A damaged
// archive, or one that overdraws the budget, is a FAULT_CALLER whose message is a bare reason.
bool entry_walk_archive(Slice archive, ArchiveBudget *budget, Visitor *visit, void *context,
                        GError **error);
bool entry_walk_archive_file(const char *path, ArchiveBudget *budget, Visitor *visit, void *context,
                             GError **error);
