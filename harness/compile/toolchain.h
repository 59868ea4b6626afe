// The host's compilers, as a sandbox sees them.
#pragma once

#include "language/language.h"
#include "sandbox/sandbox.h"

#define BUILD_LIMITS                                                                               \
    ((Limits){.cpu_ms = 60000, .memory_bytes = 2048 * MB, .output_bytes = 4 * MB, .processes = 128})
#define BUILD_FILE_BYTES (128 * MB)

typedef struct {
    Layers layers;
    GHashTable *versions; // from Language to what toolchain_version() found
} Toolchain;

Toolchain *toolchain_new(Layers layers);
void toolchain_free(Toolchain *toolchain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Toolchain, toolchain_free)

// Such as "g++ 12.2.0". A compiler that is missing or does not start is the host's fault. It is
// asked once, in `sandbox`.
const char *toolchain_version(Toolchain *toolchain, Sandbox *sandbox, const Language *language,
                              GError **error);

// Runs a build step under the build limits.
Outcome *toolchain_run(Sandbox *sandbox, const char *const *argv, const FileSet *files,
                       const char *product, GError **error);

// Fails if the shell did not find a system program that `line`, one of the suite's commands, calls.
// That is the host's fault, and must not become a zero.
bool toolchain_check_found(const char *line, const Outcome *outcome, GError **error);

// The language's compile line for these sources (a list of names) and flags.
GStrv toolchain_command_line(const Language *language, const GPtrArray *sources,
                             const GPtrArray *flags);
