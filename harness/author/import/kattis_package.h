// The settings of a Kattis problem package, which stand in YAML files at each level of its folders.
#pragma once

#include "author/import/importer.h"

typedef struct {
    Import *import;
    const char *folder; // absolute; NULL if there are only cases
    GHashTable *files;  // from a path to its root Node, or to NULL
} Package;

// The root of the YAML file, or NULL if there is none.
const Node *package_file(Package *package, const char *folder, const char *name);

// That of a group's folder, by either of its names.
const Node *package_group(Package *package, const char *folder);

// The text of a key, or NULL.
const char *package_text(const Node *map, const char *key);

// A list, or a text that is split at blanks. Never NULL.
GStrv package_words(Package *package, const Node *node);

// `content`, with the value of each constant of problem.yaml in the place of its {{name}}.
GBytes *package_fill_in(Package *package, GBytes *content);
