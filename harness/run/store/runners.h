// Runners that answer from a store. An outcome's key is a hash of its whole command and of the
// host's toolchain.
#pragma once

#include "run/runner.h"

typedef struct RunStore RunStore;

// `toolchain` is a text that changes with all else that decides an outcome.
RunStore *run_store_open(const char *folder, const char *toolchain);
void run_store_close(RunStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunStore, run_store_close)

// Says that many commands will have this very input, so that it is hashed only once.
void run_store_expect(RunStore *store, GBytes *input);

typedef enum {
    HOST_QUIET,
    HOST_BUSY, // what load may have caused is not stored, so that it is run again on a quiet host
} HostLoad;

// What is not stored is run by `inner`, and then stored. But a command that did not succeed may
// yet prove to be the host's fault, so its outcome is held back until caching_runner_settle().
Runner *caching_runner_new(RunStore *store, Runner *inner, HostLoad load);

// Stores what was held back if it `led_to_score`, and else forgets it.
bool caching_runner_settle(Runner *runner, bool led_to_score, GError **error);

// Runs nothing: what is not stored is END_UNAVAILABLE, and is counted.
Runner *store_only_runner_new(RunStore *store);
size_t store_only_runner_misses(const Runner *runner);
