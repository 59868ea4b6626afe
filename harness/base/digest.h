// SHA-256 over a list of fields, framed so that ("ab", "c") and ("a", "bc") differ.
#pragma once

#include "base/slice.h"

#include <stdint.h>

GChecksum *digest_new(void);
void digest_add(GChecksum *digest, Slice field);
void digest_add_number(GChecksum *digest, int64_t number);

// For these two, NULL counts as empty.
void digest_add_string(GChecksum *digest, const char *string);
void digest_add_strings(GChecksum *digest, char *const *strings);

// Frees `digest` and returns its 64 hexadecimal digits.
char *digest_finish(GChecksum *digest);
