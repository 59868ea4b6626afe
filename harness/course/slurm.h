// Runs shards as one Slurm job array, and waits for it.
#pragma once

#include "base/error.h"

typedef struct {
    const char *log_folder;
    char *const *command; // with absolute paths; "--shard I/N" and "--jobs J" are added to it
    const GArray *shards; // of size_t: the ones to run, each from 1 to `count`
    size_t count;
    size_t jobs; // processors for each shard, or 0 for the cluster's default
} SlurmArray;

// A FAULT_HOST names each shard that failed, and its log. Ctrl-C cancels the job.
bool slurm_run(const SlurmArray *array, GError **error);
