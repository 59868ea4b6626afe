// The settings of a Kattis problem package, which stand in YAML files at each level of its folders.
#pragma once

#include "base/error.h"
#include "suite/document.h"

typedef struct {
    Arena *arena;
    const char *folder;  // absolute; NULL if there are only cases
    GPtrArray *left_out; // of sentences
    GHashTable *files;   // from a path to its root Node, or to NULL
    GError *error;       // the first
} Package;

// The root of the YAML file, or NULL if there is none.
const Node *package_file(Package *package, const char *folder, const char *name);

// That of a group's folder, by either of its names.
const Node *package_group(Package *package, const char *folder);

// The text of a key, or NULL.
const char *package_text(const Node *map, const char *key);

// A list, or a text that is split at blanks. Never NULL.
GStrv package_words(Package *package, const Node *node);

// Says once that something is not carried over.
void package_leave_out(Package *package, const char *format, ...) G_GNUC_PRINTF(2, 3);
