// An importer reads one kind of tests. To add one, write its file and list it in import.c.
#pragma once

#include "author/import/import.h"

// An import under way. It remembers its first mistake, after which nothing more is read.
typedef struct {
    Arena *arena; // owns all that is handed out here
    const Suite *suite;
    Reference *reference;
    const NewCase *model; // what the command line asks for
    GArray *cases;        // of NewCase
    GHashTable *names;    // that are taken
    GHashTable *numbers;  // from the stem of a name to its last number
    GPtrArray *left_out;  // of sentences
    size_t bytes;
    GError *error;
} Import;

// False if there is nothing of its kind at `path`, which is a file or a folder.
typedef bool Importer(Import *import, const char *path);
Importer import_classroom, import_vpl, import_run_files, import_pairs, import_calls,
    import_doctests, import_unit_tests;

// Given all that stands before `cases`, it fills in the rest.
void import_read(Import *import, ImportKind kind, const char *path);

// A case like the model, with answers of its own and a name that no other has. `name` may be empty.
NewCase import_new_case(Import *import, const char *name);

// Takes `stem` with the next number that makes a new name of it.
const char *import_numbered_name(Import *import, const char *stem, const char *ending);

// Gives it a line of YAML.
void import_add_entry(Import *import, NewCase *wanted, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Says once that something is not carried over.
void import_leave_out(Import *import, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The same for the files at `paths`, which lie in `folder`. There may be none.
void import_leave_out_files(Import *import, const char *folder, const GPtrArray *paths);

// Refuses the import for what stands in a line of a file.
void import_fail(Import *import, const char *file, size_t line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// These give NULL after a mistake. A text is UTF-8, and comes without a byte order mark or CRs.
GBytes *import_file(Import *import, const char *path);
char *import_text(Import *import, const char *path);

// `path` if it is a file with this ending; or else the first of `names` that lies in it; or NULL.
const char *import_find(Import *import, const char *path, const char *ending,
                        const char *const *names);

// The paths of the files at any depth of `folder`, in natural order. Dot files are passed over, and
// so are folders whose names match the pattern `skipped`.
GPtrArray *import_list(Import *import, const char *folder, const char *skipped);
