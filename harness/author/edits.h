// Edits to a suite's files, held in memory and then made all at once or not at all.
#pragma once

#include "suite/suite.h"

typedef struct Edits Edits;

// Waits until nobody else is changing the suite at `suite_path`, and keeps them out until freed.
Edits *edits_begin(const char *suite_path);
void edits_free(Edits *edits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edits, edits_free)

// Plans a new file, whose `mode` the umask will cut down.
void edits_create(Edits *edits, const char *path, GBytes *content, int mode);

// Plans new content for a file that holds `before` now, or that is planned already.
void edits_replace(Edits *edits, const char *path, GBytes *before, GBytes *content);

// Makes the folder of `path` at once, so that a preview can follow ".." out of it. If it is still
// empty when the changes are freed, it is removed.
bool edits_make_folder_of(Edits *edits, const char *path, GError **error);

bool edits_include(const Edits *edits, const char *path);

// The suite as it would be afterwards.
Suite *edits_preview(const Edits *edits, SuitePurpose purpose, GError **error);

// New files appear first and the suite's own file last, so a reader never meets a missing file.
// It fails, and changes nothing, if a file is no longer as it was planned for.
bool edits_commit(Edits *edits, GError **error);
