// A class's folder or archive as a tree whose files can be read in any order, by any process
// forked from this one. An archive is copied once into a nameless temporary file, so that only its
// names stay in memory and nothing is left behind.
#pragma once

#include "grade/submission/entry.h"

#include <stdio.h>

enum {
    DOWNLOAD_MAX_ENTRIES = 500000,
    DOWNLOAD_UNPACKED_MAX_GB = 32,
};

typedef struct {
    char *name; // within its folder
    EntryKind kind;

    // Private.
    char *reason;
    char *path; // on disk, or NULL in an archive
    int64_t offset, size;
    int64_t kept; // less than `size` where the rest is of no use
    GPtrArray *children;
} DownloadItem;

typedef struct {
    DownloadItem *root;
    Exclusions *excluded;
    FILE *spool; // the copy of an archive; NULL for a folder
} Download;

// `excluded` is as for submission_load().
Download *download_open(const char *path, const GPtrArray *excluded, GError **error);
void download_free(Download *download);

// The items in a folder, in order of name. They live as long as `download`.
const GPtrArray *download_list(const Download *download, DownloadItem *folder);

// Visits `node` as `name`, and then all that it holds.
void download_walk(const Download *download, const DownloadItem *node, const char *name,
                   Visitor *visit, void *context);

// The first `max_bytes` of a file, or NULL if it cannot be read. Of a file that no submission
// could use (intake_may_read), an archive may give less.
GBytes *download_read(const Download *download, const DownloadItem *file, size_t max_bytes);
