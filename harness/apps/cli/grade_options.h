// The command line of `pegmark grade`.
#pragma once

#include "apps/cli/options.h"
#include "course/class.h"

enum {
    GRADE_MAX_JOBS = 1024,
    GRADE_MAX_SHARES = 100,
    GRADE_MAX_SHARDS = 1000, // Slurm's usual limit on a job array
};

typedef struct {
    Options *options;
    ClassOptions class;
    gboolean reveal, dry_run;
    size_t jobs;               // 0 if not given
    size_t shard, shard_count; // 0 without --shard
    size_t slurm_shards;       // 0 without --slurm
} GradeRequest;

bool grade_request_parse(GradeRequest *request, char **argv, GError **error);

// The command for one shard of this request, to run in any folder, without --shard and --jobs.
GStrv grade_request_shard_command(const GradeRequest *request, const Suite *suite, GError **error);

// A line for a shell that grades the whole class in the same way, without what this run merged.
char *grade_request_again(const GradeRequest *request);
