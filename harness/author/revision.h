// One change to a suite, from locking it to writing it: where new files go, and whether the suite
// that results is the one intended. It lives as long as its summary.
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
    Summary *summary;
    Arena *arena; // the summary's
    Edits *edits;
    const Suite *suite; // as of the last revision_advance()
    Reference *reference;

    CaseHome public_home, hidden_home;
    CaseHome marked_home;    // for cases with `hidden: true` in the main file
    GHashTable *named_paths; // the suite's
    GHashTable *copies;      // from a home and a path outside, to the path of its planned copy
    GHashTable *edited;      // the names of the cases whose YAML has changed in what it expects
} Revision;

Revision *revision_open(Summary *summary, const char *suite_path, Runner *runner, GError **error);

// Loads the suite anew, with the drafts and files so far. It fails if they change what they should
// not. More may be drafted afterwards.
bool revision_advance(Revision *revision, GError **error);

// Writes the suite as it was last loaded.
bool revision_commit(Revision *revision, GError **error);

// The home of new hidden cases. A suite without a `hidden_file` is given one.
const CaseHome *revision_hidden_home(Revision *revision);

// Plans a file that is named after a case, and returns its path as it is to be typed on `home`.
const char *revision_file(Revision *revision, const CaseHome *home, const char *case_name,
                          const char *extension, GBytes *content);

// Plans a folder beside the suite, once for the same `files`. Returns its path, ready to open.
const char *revision_folder(Revision *revision, const char *name, const FileSet *files,
                            GError **error);

// Has `test` expect exactly `printed`, in place of the text of `expectation`, or as its stdout if
// that is NULL. Returns the file that is to hold it.
const char *revision_expect(Revision *revision, const Case *test, const Expectation *expectation,
                            GBytes *printed, GError **error);

// Gives a function case that has neither its `returns` or `raises`. Returns the file, likewise.
const char *revision_expect_result(Revision *revision, const Case *test, const CallResult *result);

// `path` as it must be typed in `file`, which need not exist yet.
char *path_as_typed_in(const char *file, const char *path);
