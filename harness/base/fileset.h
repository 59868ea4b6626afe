// Files held in memory: a submission, a built program, the data files of a case.
#pragma once

#include "base/slice.h"

typedef struct {
    char *name; // relative, with "/" between folders; see fileset_name_is_safe()
    GBytes *content;
} File;

// A file of this name only stands for the folder that it lies in, which has no other.
#define FILESET_EMPTY_FOLDER ".pegmark-empty-folder"

// Always sorted by name, and no name twice. Functions that only read take NULL as empty.
typedef struct FileSet FileSet;

FileSet *fileset_new(void);
void fileset_free(FileSet *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileSet, fileset_free)

// These take references of their own, and replace whatever could not lie on a disk beside the new
// file: one of its name, a folder of its name, or a file that is named like one of its folders.
void fileset_put(FileSet *files, const char *name, GBytes *content);
void fileset_put_all(FileSet *files, const FileSet *more);

void fileset_remove(FileSet *files, const char *name);

// A new set: `below`, with `above` put over it.
FileSet *fileset_overlay(const FileSet *below, const FileSet *above);

size_t fileset_count(const FileSet *files);
const File *fileset_at(const FileSet *files, size_t index);

// Runs the next statement with `name` set to each File in turn. The set must not change meanwhile.
#define FOR_EACH_FILE(name, files)                                                                 \
    for (const File *(name) = NULL; ((name) = fileset_next(files, name));)
const File *fileset_next(const FileSet *files, const File *file);

// The content of `name`, borrowed, or NULL.
GBytes *fileset_get(const FileSet *files, const char *name);

// Whether `name` stays inside a folder: not absolute, and no part of it empty, "." or "..".
bool fileset_name_is_safe(const char *name);

// Whether Windows would take them for one name: it minds neither letter case, nor \ for /.
bool fileset_names_are_alike(const char *a, const char *b);

bool fileset_equal(const FileSet *a, const FileSet *b);

// Of the names and contents. Borrowed, and worked out only once until the set changes.
const char *fileset_sha256(const FileSet *files);

// For sending and storing. The variant is floating.
#define FILESET_VARIANT "a(ayay)"
GVariant *fileset_to_variant(const FileSet *files);
FileSet *fileset_from_variant(GVariant *variant);

// A floating "ay" that shares `bytes`; NULL counts as empty.
GVariant *bytes_to_variant(GBytes *bytes);
