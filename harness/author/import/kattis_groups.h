// The points of a Kattis package's cases.
#pragma once

#include "author/add.h"
#include "author/import/kattis_package.h"

// Samples score nothing. A group that sums shares its points among its cases, and any other gets a
// case of its own that needs them all. `stems` are absolute.
void kattis_award_points(Package *package, GArray *cases, const GPtrArray *stems);
