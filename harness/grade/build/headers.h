// Where the compiler looks for a submission's headers. Several may answer to one #include, as
// include/board.h and lab2/board.h do, and then the order of their folders decides.
#pragma once

#include "source/recipe.h"

// The flags that name the folders. That of the recipe's `copy` comes first.
void headers_add_folders(GStrvBuilder *line, const Recipe *recipe);

// The names, borrowed, of the headers that answer to one #include with others, one for each folder.
// Those in a folder of older copies are left out.
GPtrArray *headers_list_copies(const FileSet *submitted, const FileSet *given);
