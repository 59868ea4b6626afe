#include "grade/result/difference.h"

static void row_free(void *data)
{
    Row *row = data;
    FREE_ALL(row->expected.text, row->actual.text, row->note, row);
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
    g_ptr_array_unref(difference->rows);
    FREE_ALL(difference->source, difference->expected, difference->actual, difference->after_input,
             difference);
}
