// The little that is read from source text: where a program starts, and which files use which.
#pragma once

#include "base/fileset.h"
#include "language/language.h"

// Whether the file seems to define the start of a program. Comments and strings do not count.
bool source_has_main(const Language *language, const File *file);

// Whether `file` includes or imports the file called `name`.
bool source_pulls_in(const Language *language, const File *file, const char *name);

// The Java class that holds the file's main, with its package, or NULL.
char *source_main_class(const Language *language, const File *file);

// The name that javac demands for this file, or NULL if it has no public class.
char *source_java_file_name(const File *file);
