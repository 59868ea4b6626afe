// Adds cases to a suite: all of them, or none.
#pragma once

#include "author/revision.h"

// Everything is borrowed, and all but `name` and `points` may be left empty.
typedef struct {
    const char *name, *description, *hint;
    Points points;
    bool are_points_given; // and not just the default
    gboolean hidden;
    GBytes *input; // byte for byte
    const char *program, *shell_line;
    char *const *args;
    char *const *files;        // each PATH or NAME=PATH
    char *const *output_files; // names
    const char *checker;       // a path that is ready to open, in place of the suite's
    GBytes *expected_file;     // saved as it is; without it, the reference is run
    bool ignores_stdout, grades_stderr;
    const int *exit_code;     // if it is graded
    bool is_imported;         // its files are copied in, wherever they are
    bool has_answers;         // another tool gave all that it expects, so nothing is recorded
    const char *interactor;   // a path, like `checker`
    char *const *build_files; // like `files`
    const char *call;         // it makes a function case, which expects what the reference gives
    const char *origin;       // the FILE:LINE:COLUMN that the call came from
    bool is_example;          // a doctest: what it prints counts, and an exception is meant
    GBytes *expected_stderr;  // with `has_answers`, like `expected_file`
    const FileSet *expected_files; // ...and so are these
    const FileSet *checker_files;  // saved as the checker or the interactor, in place of its own
    char *const *entries;          // any further lines of YAML, as "key: value"
} NewCase;

// "key: [a, b]" for `entries`, or NULL if there are no `items`. It belongs to `arena`.
char *new_case_list(Arena *arena, const char *key, char *const *items);

// What a suite's list of files names, each as NAME=PATH for a NewCase. It belongs to `arena`.
GPtrArray *new_case_files(Arena *arena, const Node *list);

// The entries of `wanted` and one more, unless that is NULL.
void new_case_add_entry(Arena *arena, NewCase *wanted, const char *entry);

// The entries for draft_append_cases(). The files are planned, empty where they are yet to be
// recorded. What a function case expects is added once its call has been made.
GStrv new_case_entries(Revision *revision, const CaseHome *home, const NewCase *wanted,
                       GError **error);

// `cases` holds NewCase. The findings of the summary are warnings: the cases were added.
Summary *add_cases(const char *suite_path, Runner *runner, const GArray *cases, GError **error);

// The same, as the end of a revision that is open already.
bool add_to_revision(Revision *revision, const GArray *cases, GError **error);
