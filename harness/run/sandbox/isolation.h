// The layers of isolation, and what each set of them protects.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    LAYER_NAMESPACES = 1 << 0,   // its own files, processes and network
    LAYER_LANDLOCK = 1 << 1,     // the kernel checks each path that is opened
    LAYER_OTHER_USER = 1 << 2,   // root only: a user id that owns nothing
    LAYER_SECCOMP = 1 << 3,      // only the system calls of ordinary programs
    LAYER_INTERCEPTION = 1 << 4, // the supervisor can answer system calls; see calls.h
} Layers;

#define LAYERS_HIDING_FILES (LAYER_NAMESPACES | LAYER_LANDLOCK)
#define LAYERS_ALL (LAYERS_HIDING_FILES | LAYER_OTHER_USER | LAYER_SECCOMP | LAYER_INTERCEPTION)

// The system's folders and files that every command may read: compilers, libraries, runtimes.
GStrv isolation_system_paths(void);

// The first of `paths` that a command could read under `layers`, or NULL. For a path that does
// not exist yet, the answer is about where it would be.
const char *isolation_find_exposed(Layers layers, const GPtrArray *paths);

// Whether file modes let a user who owns nothing reach `path` and read or enter it.
bool isolation_is_public(const char *path);

// The folder of the active Python virtual environment, if programs get that; else NULL.
char *isolation_python_environment(void);

// A command's PATH. The user's own names folders that are out of its view.
char *isolation_search_path(void);
