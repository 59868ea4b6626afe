// Runs commands under limits, cut off from the host and from each other.
//
//   pegmark ──socket── outer supervisor ── inner supervisor ── the command, and what it starts
//                      (stays on the host)  (process 1 of the namespaces)
//
// Pegmark re-executes itself from /proc/self/exe as a supervisor. That sets its layers
// (isolation.h) up once, and then for each command lays out a fresh working folder, starts the
// program, feeds and watches it, and ends whatever is left. It holds one program at a time. With
// namespaces it can exchange that for the next, which is far quicker than a new supervisor. Files
// go in and come out as bytes, so no path of the caller's is ever within reach. When the socket
// closes, however pegmark ended, the supervisor ends the program and tidies up.
#pragma once

#include "run/runner.h"
#include "run/sandbox/isolation.h"

// `layers` come from isolation_probe(). The runner may be used on both sides of a fork().
Runner *sandbox_runner_new(Layers layers);

// Runs a command whose one file to collect is too large to hold. Its content is written to `sink`,
// an open file, and the outcome lists it as empty.
Outcome *sandbox_run_into(Runner *sandbox, const Command *command, int sink);

// Starts a command, and returns a socket to its stdin and stdout, or -1. The sandbox can then only
// be freed, which ends the command.
int sandbox_start_linked(Runner *sandbox, Command command);

// Sets `layers` to those of `wanted` that this host grants.
bool isolation_probe(Layers wanted, Layers *layers, GError **error);

// The absolute path of a system program as a command would find it, or NULL.
char *sandbox_find_program(const char *name);
