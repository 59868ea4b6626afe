#include "base/points.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>

bool points_parse(const char *text, Points *points)
{
    bool negative = *text == '-';
    if (negative || *text == '+')
        text++;

    Points value = 0;
    bool has_digit = false;
    for (; g_ascii_isdigit(*text) && value <= POINTS_MAX; text++) {
        value = value * 10 + (*text - '0') * POINTS_ONE;
        has_digit = true;
    }
    if (*text == '.') {
        Points place = POINTS_ONE / 10;
        for (text++; g_ascii_isdigit(*text) && (place > 0 || *text == '0'); text++) {
            value += (*text - '0') * place;
            place /= 10;
            has_digit = true;
        }
    }
    if (*text || !has_digit || value > POINTS_MAX)
        return false;
    *points = negative ? -value : value;
    return true;
}

PointsText points_format(Points points)
{
    PointsText spelled;
    Points size = imaxabs(points);
    int length = g_snprintf(spelled.text, sizeof spelled.text, "%s%" PRId64 ".%03" PRId64,
                            points < 0 ? "-" : "", size / POINTS_ONE, size % POINTS_ONE);
    while (spelled.text[length - 1] == '0')
        length--;
    if (spelled.text[length - 1] == '.')
        length--;
    spelled.text[length] = '\0';
    return spelled;
}
