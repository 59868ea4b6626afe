// Seccomp filters. A forbidden call fails with an errno; it never kills.
#pragma once

#include "sandbox/box.h"

// Allows this process and all that it starts only the calls that compilers, runtimes and the
// supervisor need. Loading a filter is dear, so it is done once and inherited.
bool syscalls_allow_ordinary(void);

// In a command's process, without namespaces: also forbids what would reach the host's other
// processes and files, or escape the clean-up.
bool syscalls_guard_shared_host(const Box *box);

// Makes every read of stdin, by this process or one that it starts, wait for an answer from the
// descriptor that is returned. Negative on failure.
int syscalls_intercept_reads(void);
