// The command line of `pegmark grade`.
#pragma once

#include "class/class.h"
#include "cli/options.h"

enum {
    GRADE_MAX_JOBS = 1024,
    GRADE_MAX_SHARDS = 1000, // Slurm's usual limit on a job array
};

typedef struct {
    Options options;
    char *out, *gradebook, *column, *adjust;
    gboolean reveal, dry_run, replace, scale;
    size_t jobs;               // 0 if not given
    size_t shard, shard_count; // 0 without --shard
    size_t slurm_shards;       // 0 without --slurm
    ClassOptions class;        // borrows from the above
} GradeRequest;

bool grade_request_parse(GradeRequest *request, char **argv, GError **error);
void grade_request_clear(GradeRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GradeRequest, grade_request_clear)

// The command for one shard of this request, to run in any folder, without --shard and --jobs.
GStrv grade_request_shard_command(const GradeRequest *request, const Suite *suite, GError **error);
