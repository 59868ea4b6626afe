// Changes to a suite's files, held in memory and then made all at once or not at all.
#pragma once

#include "suite/suite.h"

typedef struct Changes Changes;

// Waits until nobody else is changing the suite at `suite_path`, and keeps them out until freed.
Changes *changes_begin(const char *suite_path);
void changes_free(Changes *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Changes, changes_free)

// Plans a new file, whose `mode` the umask will cut down.
void changes_create(Changes *changes, const char *path, GBytes *content, int mode);

// Plans new content for a file that holds `before` now, or that is planned already.
void changes_replace(Changes *changes, const char *path, GBytes *before, GBytes *content);

// Makes the folder of `path` at once, so that a preview can follow ".." out of it. If it is still
// empty when the changes are freed, it is removed.
bool changes_make_folder_of(Changes *changes, const char *path, GError **error);

bool changes_include(const Changes *changes, const char *path);

// The suite as it would be afterwards.
Suite *changes_preview(const Changes *changes, SuitePurpose purpose, GError **error);

// New files appear first and the suite's own file last, so a reader never meets a missing file.
// It fails, and changes nothing, if a file is no longer as it was planned for.
bool changes_commit(Changes *changes, GError **error);
