// The one function of glibc's that the grader calls and Emscripten lacks. Every source is compiled
// with this header.
#pragma once

#include <dirent.h>

int scandirat(int folder, const char *name, struct dirent ***entries,
              int (*filter)(const struct dirent *),
              int (*compare)(const struct dirent **, const struct dirent **));
