// The syntax of vpl_evaluate.cases: lines of `Tag = value`, of which inputs and outputs run on.
#pragma once

#include "author/import/importer.h"

typedef enum {
    VPL_CASE,
    VPL_INPUT,
    VPL_OUTPUT,
    VPL_REDUCTION,
    VPL_MESSAGE,
    VPL_PROGRAM,
    VPL_ARGUMENTS,
    VPL_EXIT_CODE,
    VPL_VARIATION,
    VPL_INPUT_END,
    VPL_OUTPUT_END,
    VPL_NO_TAG,
} VplTag;

typedef struct {
    const char *text; // NULL if it is not given
    size_t line;
} VplValue;

typedef struct {
    size_t line;
    VplValue values[VPL_NO_TAG]; // trimmed; but for the two below
    GString *input;
    GPtrArray *outputs; // of VplValue, any of which will do
} VplCase;

// Of VplCase. All belongs to the import.
GPtrArray *vpl_file_read(Import *import, const char *path);
