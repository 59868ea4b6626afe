// Points are whole thousandths, so that sums are exact.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef int64_t Points;

#define POINTS_ONE ((Points)1000)
#define POINTS_MAX (1000000 * POINTS_ONE)

// Reads "3", "-2.5" or "+.125". False for anything else, for a number that is not whole
// thousandths, and beyond POINTS_MAX either way.
bool points_parse(const char *text, Points *points);

typedef struct {
    char text[24];
} PointsText;

// The shortest exact spelling, as in printf("%s", points_format(score).text).
PointsText points_format(Points points);
