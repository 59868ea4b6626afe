#include "source/frameworks/report.h"

static const char *take_string(Slice *rest)
{
    const char *start = rest->data, *end = memchr(start, '\0', rest->length);
    if (end)
        *rest = slice_from(*rest, (size_t)(end + 1 - start));
    return end ? start : NULL;
}

bool test_report_next(Slice *rest, const char **key, const char **value)
{
    *key = take_string(rest);
    *value = take_string(rest);
    return *value != NULL;
}

const char *test_report_find(Slice report, const char *key)
{
    for (const char *found, *value; test_report_next(&report, &found, &value);)
        if (g_str_equal(found, key))
            return value;
    return NULL;
}
