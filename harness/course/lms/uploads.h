// Canvas renames a file that a student uploads again: main.cpp becomes main-1.cpp. That breaks
// includes and Java's class names, so it is undone.
#pragma once

#include "base/slice.h"

// `name` without the "-1" to "-7" or "-UUID" that Canvas adds, or NULL if it has none.
char *upload_original_name(const char *name);

// Whether `content`, of the file `user`, needs a file to be called `name`: a source that includes
// it or quotes it as data, or a makefile or script that mentions it.
bool upload_is_needed_as(const char *name, const char *user, Slice content);
