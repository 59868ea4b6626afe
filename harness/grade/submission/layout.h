// Where a submission's files lie, relative to each other.
#pragma once

#include "base/fileset.h"

// The length of the folders that `name` starts with, with their last slash.
size_t layout_folder_length(const char *name);

// Cuts `folder`, which is empty or ends in a slash, down to the part that `name` lies in too.
void layout_narrow(char *folder, const char *name);

// Whether a file `name` could be written to disk beside `files`.
bool layout_has_room_for(const FileSet *files, const char *name);

// `files` without the folders that wrap all of them. A README beside such a folder does not count.
FileSet *layout_unwrap(const FileSet *files);
