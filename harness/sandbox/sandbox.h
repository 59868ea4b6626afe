// Runs commands under limits, cut off from the host and from each other.
//
// Each Sandbox is a small process, the supervisor, which pegmark re-executes from /proc/self/exe
// and talks to over a socket. It sets its layers (isolation.h) up once, and then for each command
// lays out a fresh working folder, starts the program, feeds and watches it, and ends whatever is
// left. Files go in and come out as bytes, so no path of the caller's is ever within reach. When
// the socket closes, however pegmark ended, the supervisor ends the program and tidies up.
#pragma once

#include "base/error.h"
#include "sandbox/command.h"
#include "sandbox/isolation.h"

// Read-only folders, as a command sees them from its working folder.
#define SANDBOX_PROGRAM "../program"
#define SANDBOX_SHARED "../shared-files"

typedef enum {
    SANDBOX_PIPES,    // all input is there at once, and then closed
    SANDBOX_TERMINAL, // stdin and stdout are a terminal, typed at a word at a time
} SandboxStreams;

typedef struct {
    Layers layers;             // from isolation_probe()
    const FileSet *program;    // the files of SANDBOX_PROGRAM, or NULL
    const char *shared_folder; // shown as SANDBOX_SHARED where the host allows, or NULL
    SandboxStreams streams;
} SandboxPlan;

typedef struct Sandbox Sandbox;

// Keeps its own copy of the plan. The supervisor starts with the first run; after fork(), the
// child's first run starts another.
Sandbox *sandbox_open(const SandboxPlan *plan);

// Whatever the program does is an Outcome. An error is the host's.
Outcome *sandbox_run(Sandbox *sandbox, const Command *command, GError **error);

void sandbox_close(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_close)

// Sets `layers` to those of `wanted` that this host grants.
bool isolation_probe(Layers wanted, Layers *layers, GError **error);

// Safe text from a compiler or a runtime, without the sandbox's folders in its paths and without
// GCC's temporary files, which mean nothing to a student and differ from run to run.
char *sandbox_hide_paths(const char *text);

// The absolute path of a system program as a command would find it, or NULL.
char *sandbox_find_program(const char *name);
