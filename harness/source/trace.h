// Finds the student's own line among the frames that a runtime or a sanitizer has listed.
#pragma once

#include "base/fileset.h"

typedef struct {
    const char *frame; // a pattern for one, with the groups `file` and `line`
    bool innermost_is_last;
} TraceSyntax;

// "main.c:12" as safe text, for the innermost frame that is in one of `files`. Or NULL.
char *trace_find_place(TraceSyntax syntax, const char *trace, const FileSet *files);
