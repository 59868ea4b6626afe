// What roster.c finds and attempt.c reads.
#pragma once

#include "course/roster/download.h"
#include "course/roster/roster.h"

typedef struct Contents {
    Download *download;
    const GPtrArray *entries; // of DownloadItem: what a Claim's `entry` counts in
    GPtrArray *names;         // of those entries
    Listing listing;
    GPtrArray *claims;
    const Lms *lms; // or NULL
} Contents;

// The `attempt` of the newest one with files: a comment alone does not undo the files before it.
int64_t student_newest_attempt(const Student *student);
