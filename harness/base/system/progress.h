// A progress bar with the time left, on one line of stderr. Off a terminal it shows nothing.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *activity;
    size_t total;
    int64_t started_us, drawn_us;
    bool visible;
} Progress;

Progress progress_start(const char *activity, size_t total);

// Quick work never shows a bar, and the bar is redrawn a few times a second at most.
void progress_show(Progress *progress, size_t done);

// Leaves the line empty.
void progress_finish(Progress *progress);

// The line itself, which is narrower than `columns`.
char *progress_line(const char *activity, size_t done, size_t total, int64_t elapsed_us,
                    size_t columns);
