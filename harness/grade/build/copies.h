// Several files of a submission may answer to one name, as src/board.h and backup/board.h do. That
// matters where the name is a required file's that must leave its folder, or an #include's that
// finds no file beside its own. Each such copy then makes a candidate for the program.
#pragma once

#include "suite/suite.h"

// A list for each name in dispute, with the names, borrowed, of the files that answer to it.
GPtrArray *copies_find(const FileSet *submitted, const BuildSettings *settings);

// `submitted` with one file of each list: the nearest to `copy`, and of equals the first. It names
// the others in `notes`.
FileSet *copies_keep_nearest(const FileSet *submitted, const GPtrArray *disputes, const char *copy,
                             GPtrArray *notes);
