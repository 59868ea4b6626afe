// What a file is to a submission, as far as its name tells.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    ROLE_CLUTTER,  // left by an editor, a build or an operating system
    ROLE_SOURCE,   // of a known language, or a header
    ROLE_ARCHIVE,  // to be unpacked
    ROLE_DOCUMENT, // no build reads it: a PDF, a video, a Windows program
    ROLE_PROSE,    // a README or the like
    ROLE_OTHER,    // a makefile, data, an executable, source in some other language
} Role;

#define REASON_CLUTTER "it is hidden, a backup or a product of a build"

// `name` is relative, and every folder in it counts: all that lies in clutter is clutter.
// A folder's own name ends in a slash.
Role role_of(const char *name);

// How long `name` is without its extension, if that is one that role_of() knows.
size_t role_stem_length(const char *name);

// Whether it lies in a folder of older copies, by that folder's name.
bool role_is_backup(const char *name);
