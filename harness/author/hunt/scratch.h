// A private temporary folder that goes away however this process ends.
#pragma once

#include "base/error.h"

#include <sys/types.h>

typedef struct {
    char *path;
    pid_t janitor; // a child that removes the folder once `lifeline` is closed
    int lifeline;
} Scratch;

Scratch *scratch_new(GError **error);
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)
