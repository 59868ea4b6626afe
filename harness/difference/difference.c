#include "difference/difference.h"

static void row_free(void *data)
{
    Row *row = data;
    g_free(row->expected.text);
    g_free(row->actual.text);
    g_free(row->note);
    g_free(row);
}

Difference *difference_new(void)
{
    Difference *difference = g_new0(Difference, 1);
    difference->rows = g_ptr_array_new_with_free_func(row_free);
    return difference;
}

void difference_free(Difference *difference)
{
    if (!difference)
        return;
    g_free(difference->source);
    g_free(difference->expected);
    g_free(difference->actual);
    g_free(difference->after_input);
    g_ptr_array_unref(difference->rows);
    g_free(difference);
}
