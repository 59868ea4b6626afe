#pragma once

#include "base/sizes.h"

// What one run may use, all its processes together.
typedef struct {
    int64_t cpu_ms;
    int64_t memory_bytes; // peak resident size
    int64_t output_bytes; // stdout and stderr, each
    int64_t processes;    // threads count too
} Limits;

// How long a program that uses no CPU is waited for. Time that it spends queueing for a CPU is
// added to this, so that a busy host fails nobody.
static inline int64_t limits_wall_ms(const Limits *limits)
{
    return 3 * limits->cpu_ms + 1000;
}
