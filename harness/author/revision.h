// author/ answers how a suite is made and handed out. Its own files are init, add, record and
// verify. import/ reads other tools' tests, hunt/ finds missing cases, and export/ writes the kit,
// the page and the Gradescope autograder.
//
// One change to a suite, from locking it to writing it: where new files go, and whether the suite
// that results is the one intended.
#pragma once

#include "author/draft.h"
#include "author/edits.h"
#include "author/reference.h"

// Where the cases of one kind, and their files, are kept.
typedef struct {
    const char *file; // the YAML file; paths within it are relative to its folder
    Draft *draft;
    const char *folder; // for new files, as it is typed in `file`: "" or ending in "/"
    int mode;
} CaseHome;

typedef struct {
    Edits *edits;
    Suite *suite; // as it was before
    Reference *reference;
    Arena *arena; // for whatever should last as long as the revision

    CaseHome public_home, hidden_home;
    CaseHome marked_home;    // for cases with `hidden: true` in the main file
    GHashTable *named_paths; // the suite's
    GHashTable *copies;      // from a home and a path outside, to the path of its planned copy
} Revision;

Revision *revision_open(const char *suite_path, Runner *runner, GError **error);
void revision_close(Revision *revision);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Revision, revision_close)

const CaseHome *revision_home_of(const Revision *revision, const Case *test);

// The home of new hidden cases. A suite without a `hidden_file` is given one.
const CaseHome *revision_hidden_home(Revision *revision);

// Plans a file that is named after a case, and returns its path as it is to be typed on `home`.
const char *revision_file(Revision *revision, const CaseHome *home, const char *case_name,
                          const char *extension, GBytes *content);

// Plans a folder beside the suite, once for the same `files`. Returns its path, ready to open.
const char *revision_folder(Revision *revision, const char *name, const FileSet *files,
                            GError **error);

// What to save so that `test` expects exactly `printed`. `expectation` is NULL for a new stdout.
GBytes *revision_expected_bytes(const Case *test, const Expectation *expectation, GBytes *printed);

// "key: value", with `text` quoted as need be.
char *revision_entry(Revision *revision, const char *key, Slice text);

// The suite with the drafts and files so far, which the revision keeps. It fails if anything else
// changed but what the cases in `edited` (names, or NULL) expect.
const Suite *revision_preview(Revision *revision, GHashTable *edited, GError **error);

// `path` as it must be typed in `file`, which need not exist yet.
char *path_as_typed_in(const char *file, const char *path);
