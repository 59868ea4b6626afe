#pragma once

#include "base/error.h"
#include "base/fileset.h"

typedef int FileMode(const File *file);

// A zip archive of `files`. Without `mode_of`, none is executable. Equal files give equal bytes.
GBytes *zip_of_files(const FileSet *files, FileMode *mode_of, GError **error);
