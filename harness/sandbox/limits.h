#pragma once

#include "base/sizes.h"

// What one run may use, all its processes together.
typedef struct {
    int64_t cpu_ms;
    int64_t memory_bytes; // peak resident size
    int64_t output_bytes; // stdout and stderr, each
    int64_t processes;    // threads count too
} Limits;
