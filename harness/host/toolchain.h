// Notices that compilers, runtimes or libraries have changed.
#pragma once

#include "run/sandbox/isolation.h"

// Where this is set, its value stands for the system's files. Machines that share a results folder
// can so agree on a toolchain although their other packages differ.
#define TOOLCHAIN_VARIABLE "PEGMARK_TOOLCHAIN"

// Where this is set and not empty, every command runs as it stands, in a sandbox of its own.
#define NO_SHORTCUTS_VARIABLE "PEGMARK_NO_SHORTCUTS"
bool toolchain_takes_shortcuts(void);

// A digest of the names, sizes and dates of the system's programs, headers and libraries. It is
// equal on machines with equal packages.
char *toolchain_of_system(void);

// All that decides an outcome here, besides its command.
char *toolchain_describe(Layers layers);
