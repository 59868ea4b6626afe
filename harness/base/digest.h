// SHA-256 over a list of fields, framed so that ("ab", "c") and ("a", "bc") differ.
#pragma once

#include "base/slice.h"

#include <stdint.h>

typedef struct sha256_ctx Digest;

Digest *digest_new(void);
void digest_add(Digest *digest, Slice field);
void digest_add_number(Digest *digest, int64_t number);

// NULL counts as empty.
void digest_add_string(Digest *digest, const char *string);

// Frees `digest` and returns its 64 hexadecimal digits. g_free() drops an unfinished one.
char *digest_finish(Digest *digest);
