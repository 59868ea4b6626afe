// Seccomp filters. A forbidden call fails with an errno; it never kills.
#pragma once

#include "run/sandbox/box.h"

#include <sched.h>

#define NEW_NAMESPACES                                                                             \
    (CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS |     \
     CLONE_NEWCGROUP)

// Whether the filter for commands like `model` hands some calls to the supervisor (calls.h).
bool syscalls_are_intercepted(Layers layers, const Command *model);

// Whether such commands may use queues, semaphores and shared memory.
bool syscalls_allow_ipc(const Command *model);

// The filter that allows only the calls that compilers, programs and the supervisor need, or NULL.
// Borrowed: each kind is compiled once, and sent to the supervisors.
GBytes *syscalls_filter(Layers layers, const Command *model);

// These put a filter on this process, from which all that it starts inherit it. The second returns
// the descriptor at which intercepted calls arrive, or -1.
bool syscalls_enforce(GBytes *filter);
int syscalls_enforce_and_listen(GBytes *filter);

// A process has at most one listener, and on some hosts that is taken.
bool syscalls_can_intercept(void);

// In a command's process, without namespaces: forbids what would reach those and is not
// intercepted.
bool syscalls_guard_shared_host(const Box *box);
