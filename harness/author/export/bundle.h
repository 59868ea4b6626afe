// The files that all exports are made of, in memory. They belong to the export's arena.
#pragma once

#include "author/export/export.h"

#define BUNDLE_SUITE "cases.yaml"

typedef enum {
    BUNDLE_FOR_STUDENTS, // hidden cases are withheld, and so is any checker's source
    BUNDLE_FOR_STAFF,
} Audience;

typedef struct {
    const Export *export;
    Audience audience;
    FileSet *files;
    GPtrArray *cases;       // the suite's Cases that are in it
    GHashTable *case_texts; // the set of the paths of their inputs and expected texts
    GHashTable *checkers;   // from a path in the suite to the path here, or to NULL if left out
    GPtrArray *languages;   // the Languages of checkers that are here as source

    GHashTable *taken; // paths, with letter case folded, to the last number that was added to them
    GHashTable *data;  // from a data file's GBytes to its path
} Bundle;

// With BUNDLE_SUITE, and the files that it names.
Bundle *bundle_new(const Export *export, Audience audience, GError **error);

// Adds the program, and its licences.
void bundle_add_pegmark(Bundle *bundle);

// Every file that the builds in it name. Two of one name are told apart by a folder in front.
FileSet *bundle_build_files(const Bundle *bundle);

void bundle_put_text(Bundle *bundle, const char *path, const char *text);

// A new path in `folder` that is like `name`, and also legal on macOS and Windows.
char *bundle_claim(Bundle *bundle, const char *folder, const char *name);

// Adds a data file unless its bytes are there already, and returns its path, borrowed.
const char *bundle_add_data(Bundle *bundle, const char *name, GBytes *content);

// 0755 for a program and 0644 for anything else.
int bundle_file_mode(const File *file);

// suite.c. Cases that are not in the bundle are `withheld`.
void bundle_add_suite(Bundle *bundle);

// leaks.c. One message for each secret that the kit gives away. None quotes the secret.
GPtrArray *bundle_find_leaks(const Bundle *kit, GError **error);

// handout.c, for the folders that go to students: `noun` is "kit" or "page". A review searches for
// secrets, and remarks on what students will find.
bool handout_review(const Bundle *kit, const char *noun, GError **error);
bool handout_write(const Export *export, const char *noun, const FileSet *files, GError **error);
