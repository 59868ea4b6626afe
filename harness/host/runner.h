// host/ answers what this machine offers: its toolchain, and the ways to build faster with it.
// dwarf/ reads the declarations in what it has built.
//
// The runner of this Linux host: the sandbox, with the shortcuts that make builds faster, and
// with pegmark's own reader of declarations.
#pragma once

#include "run/runner.h"
#include "run/sandbox/isolation.h"

// `layers` come from isolation_probe(). The runner may be used on both sides of a fork().
Runner *host_runner_new(Layers layers);
