// What roster.c finds and attempt.c reads.
#pragma once

#include "roster/download.h"
#include "roster/lms.h"

typedef struct Contents {
    Download *download;
    const GPtrArray *entries; // of DownloadItem: what a Claim's `entry` counts in
    GPtrArray *claims;
    const Lms *lms; // or NULL
} Contents;
