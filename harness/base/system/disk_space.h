// Freeing space on a disk, and telling when it has run out.
#pragma once

#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>

// Removes a file or a whole folder, whatever its modes and depth, following no link. True if
// `name` is gone afterwards. `parent` is a descriptor of a folder, or AT_FDCWD.
bool disk_remove(int parent, const char *name);

// Whether the disk that holds `path` has less than this much free.
bool disk_has_less_than(const char *path, int64_t bytes);
