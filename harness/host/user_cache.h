// The user's folder of things that are slow to make, and the same for every submission. Nothing in
// it is made from a submission's files, and submissions can at most read it.
#pragma once

#include "run/runner.h"

// Opens the entry for `key`, making its folder if need be, or returns -1. It sets `path`. The
// entries that were used longest ago are removed to make room.
int user_cache_open(const char *key, char **path);

// The folder that holds what `making` collects, with its `files` and what it printed; or NULL.
// Making takes longer than one use saves, so it is done only at the request of that number. It is
// made anew once the program `compiler` changes.
char *user_cache_provide(Runner *sandbox, const char *compiler, const Command *making,
                         int made_at_request);
#define USER_CACHE_OUTPUT "printed"
#define USER_CACHE_ONLY_IF_MADE 0
