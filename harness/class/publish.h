// Writes a graded class into its results folder: all of it, or nothing.
#pragma once

#include "class/adjustments.h"
#include "class/earlier.h"

typedef struct {
    const GPtrArray *results; // of Result
    const Earlier *earlier;
    const Adjustments *adjustments; // to keep for later runs, or NULL
    GBytes *gradebook;              // or NULL
    bool reveal;                    // feedback explains hidden cases too
} Publication;

bool publish(ResultsFolder *folder, const Publication *publication, GError **error);

// Whether the folder holds a filled gradebook from before the grades last changed.
bool publish_left_old_gradebook(const ResultsFolder *folder);
