// What the kit and the page share, as folders that go to students.
#pragma once

#include "author/export/bundle.h"

typedef struct {
    const char *noun; // "kit" or "page"
    const char *folder;
    bool allow_leaks;
} Handout;

// Searches the bundle for secrets, and remarks on what students will find in it.
bool handout_review(const Handout *handout, const Bundle *kit, GError **error);

// The folder must be new, empty or an earlier handout.
bool handout_write(const Handout *handout, const FileSet *files, GError **error);
