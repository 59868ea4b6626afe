// Changes to several files, made all at once or not at all.
//
// Whatever can run out of space or permission happens to temporary files beside their targets. Only
// renames are left for the moment of change, and each of those can be taken back. Temporary files
// that a killed transaction left in a folder are removed by the next one that writes there.
#pragma once

#include "base/error.h"
#include "base/slice.h"

typedef struct Transaction Transaction;

// Its names are relative to `folder`, unless that is NULL.
Transaction *transaction_new(const char *folder);

// Takes back what was not committed.
void transaction_free(Transaction *transaction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transaction, transaction_free)

typedef enum {
    FILE_DERIVED,  // the next run writes it again if a power cut takes it
    FILE_PRECIOUS, // synced to the disk before it replaces anything
} Durability;

// Links are followed. A file that is there keeps its mode and group, and is left alone if it holds
// `content` already. A new one gets `mode`, less the umask.
bool transaction_write(Transaction *transaction, const char *name, Slice content, int mode,
                       Durability worth, GError **error);
void transaction_remove(Transaction *transaction, const char *name);

// Makes the folder of `path` at once. It is removed again if it stays empty.
bool transaction_make_folder_of(Transaction *transaction, const char *path, GError **error);

// Makes the changes in the order in which they were prepared. Ctrl-C waits until all are made.
bool transaction_commit(Transaction *transaction, GError **error);

// Whether `folder` holds nothing but empty folders and what a killed transaction left.
bool transaction_left_only_debris(const char *folder);
