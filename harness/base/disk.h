// Whole-file operations, with errors that name the path and say whose fault they are.
#pragma once

#include "base/error.h"
#include "base/slice.h"

// The bytes of a regular file of at most `max_bytes`. Anything else is the caller's fault.
GBytes *disk_read(const char *path, size_t max_bytes, GError **error);

// Whether `path` is a file with just these bytes.
bool disk_holds(const char *path, Slice content);

// Replaces `path` in one step, making its folders first. For users' files, see transaction.h.
bool disk_write(const char *path, Slice content, int mode, GError **error);

// `path` made absolute, and without links as far as it exists.
char *disk_resolve(const char *path);

// Whether `path` is `folder` or lies beneath it. Both must be canonical, or relative to one
// folder and without "." or "..".
bool disk_is_within(const char *path, const char *folder);
