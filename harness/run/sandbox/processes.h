// The processes of one run: what they use, and their end.
#pragma once

#include "run/sandbox/box.h"

typedef struct {
    int64_t cpu_ms;
    int64_t memory_bytes;
    int64_t threads;
    int64_t queued_ms; // spent ready to run, but without a CPU
    bool is_busy;      // some process is neither asleep nor over
} Usage;

// What `first` and all its descendants use at this moment.
Usage processes_measure(const Box *box, pid_t first);

// How long the calling process has run, or been ready to.
int64_t processes_supervisor_busy_ms(void);

// Whether `first` has ended. It is left for processes_end().
bool processes_first_has_ended(pid_t first);

// Kills and reaps them all. Gives the wait status of `first`, their CPU time and their peak memory.
Usage processes_end(const Box *box, pid_t first, int *status);
