// One student's files, read into memory.
#pragma once

#include "base/error.h"
#include "base/fileset.h"

typedef struct {
    char *label;      // what to call it in a report, as safe text
    FileSet *files;   // archives unpacked, wrapping folders removed, clutter left out
    GPtrArray *notes; // safe text: each thing that was left out or renamed, and why
    char *problem;    // safe text: why it cannot be graded (a corrupt archive), or NULL
    char *program;    // safe text: the file or class that staff want run, or NULL
} Submission;

// Reads files, folders and archives as one submission. A path that does not exist is the caller's
// fault; whatever is wrong inside the submission becomes its `problem` or one of its `notes`.
// `excluded` lists files and folders that are skipped where a folder holds them; it may be NULL.
Submission *submission_load(char *const *paths, const GPtrArray *excluded, GError **error);

void submission_free(Submission *submission);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Submission, submission_free)
