// Units for limits that are counted in bytes.
#pragma once

#include <stdint.h>

#define KB ((int64_t)1024)
#define MB (1024 * KB)
#define GB (1024 * MB)
