// What a Kattis problem package says beyond its inputs and answers, in the legacy format or in that
// of 2025-09.
#pragma once

#include "author/import/importer.h"

// The folder with problem.yaml that is `folder`, or holds it within data/. NULL if there is none.
char *kattis_find_package(const char *folder);

// Gives each case of the import its arguments, files, limits, comparison or validator, and points,
// and appends a case for each group that is all or nothing. `stems` has the absolute path of each
// case's input, without its ending. The package's `folder` may be NULL.
void kattis_settle_cases(Import *import, const char *folder, const GPtrArray *stems);

// kattis_package.c: its settings stand in YAML files at each level of its folders.
typedef struct {
    Import *import;
    Arena *arena;       // the import's
    const char *folder; // absolute; NULL if there are only cases
    GHashTable *files;  // from a path to its root Node, or to NULL
} Package;

// `name` in `folder` if there is such a thing, or else NULL.
char *package_path(Package *package, const char *folder, const char *name);

// The root of the YAML file, or NULL if there is none.
const Node *package_file(Package *package, const char *folder, const char *name);

// The value of a key of problem.yaml, and whether `word` is among its words.
const Node *package_setting(Package *package, const char *key);
bool package_says(Package *package, const char *key, const char *word);

// That of a group's folder, by either of its names.
const Node *package_group(Package *package, const char *folder);

// The text of a key, or NULL.
const char *package_text(const Node *map, const char *key);

// A list, or a text that is split at blanks. Never NULL.
GStrv package_words(Package *package, const Node *node);

// `content`, with the value of each constant of problem.yaml in the place of its {{name}}.
GBytes *package_fill_in(Package *package, GBytes *content);

// kattis_groups.c: samples score nothing. A group that sums shares its points among its cases, and
// any other gets a case of its own that needs them all.
void kattis_award_points(Package *package, const GPtrArray *stems);
