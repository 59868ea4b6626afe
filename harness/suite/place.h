// Where something was written, and errors that point there.
#pragma once

#include "base/error.h"
#include "base/slice.h"

// Counted from 1; columns count characters.
typedef struct {
    const char *file;
    size_t line, column;
} Place;

// The place of byte `offset` in `content`, the text of `file`.
Place place_of_offset(const char *file, Slice content, size_t offset);

// "file:line:column", as safe text.
char *place_format(Place place);

// Sets a FAULT_CALLER that starts with the place, and returns false.
bool fail_at(GError **error, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);
