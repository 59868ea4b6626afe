// Shares numbered tasks out among forked workers, which die with this process.
#pragma once

#include "base/system/progress.h"

// Runs in a worker, so only what it leaves on the disk counts. False stops all the workers once
// their present tasks are done.
typedef bool Task(size_t index, void *context);

// Runs the tasks from 0 to below `progress->total` on up to `jobs` workers, and waits for them.
// Nothing says which tasks were done: a worker may die, or not start at all.
void workers_run(size_t jobs, Task *task, void *context, Progress *progress);

// How many processors this process may use.
size_t workers_available(void);
