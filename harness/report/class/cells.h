// Text in the cells of a CSV file, where it stays text in any spreadsheet.
#pragma once

#include <glib.h>

// Appends a row's first cell. What could act as a formula gains an apostrophe.
void cell_append(GString *out, const char *text);

// Appends a comma and a further cell. NULL gives an empty one.
void cell_add(GString *out, const char *text);

// A cell's text without the apostrophe that cell_append() may have added.
const char *cell_unguarded(const char *text);

// Ends a file that began at `start`: unless it is ASCII, it gets a byte order mark.
void cells_mark_encoding(GString *out, size_t start);
