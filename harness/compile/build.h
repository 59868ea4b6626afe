// Follows a recipe in the sandbox.
#pragma once

#include "compile/recipe.h"
#include "compile/toolchain.h"

typedef struct {
    FileSet *files;   // the program, or NULL if the build failed
    char *message;    // if it failed: why, in the compiler's words, as safe text
    char *compiler;   // its name and version, or NULL
    bool may_be_load; // it failed in a way that a busy host can cause
} Build;

// The recipe must be one that can be followed. `extra_flags` (or NULL) go to a C or C++ compiler.
// A submission that does not compile is a Build. An error means that nothing would have compiled.
Build *build_run(Toolchain *toolchain, const Recipe *recipe, const char *const *extra_flags,
                 GError **error);

void build_free(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)
