// The user's folder of things that are slow to compile, and the same for every submission.
#pragma once

#include <stdbool.h>

// Opens the folder for `key`, making it if need be, or returns -1. It sets `path`, and `is_new` if
// the folder was made. The least recently used folders are removed to make room.
int user_cache_open(const char *key, char **path, bool *is_new);
