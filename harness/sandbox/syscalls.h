// Seccomp filters. A forbidden call fails with an errno; it never kills.
#pragma once

#include "sandbox/box.h"

// The filter that allows only the calls that compilers, runtimes and the supervisor need, or NULL.
// Borrowed: it is compiled once, and sent to each supervisor.
GBytes *syscalls_ordinary(void);

// Puts that filter on this process, from which all its commands inherit it.
bool syscalls_enforce(GBytes *compiled);

// In a command's process, without namespaces: also forbids what would reach the host's other
// processes and files, or escape the clean-up.
bool syscalls_guard_shared_host(const Box *box);

// Makes every read of stdin, by this process or one that it starts, wait for an answer from the
// descriptor that is returned. Negative on failure.
int syscalls_intercept_reads(void);
