#pragma once

#include "base/error.h"
#include "base/fileset.h"

// A zip archive of `files`, in which programs are executable. Equal files give equal bytes.
GBytes *zip_of_files(const FileSet *files, GError **error);
