// The files that a suite names. Each is read once, however many cases share it, and goes into the
// suite's digest and its list of paths. See reader.h for how mistakes are reported.
#pragma once

#include "suite/reader.h"

// The path, ready to open. It need not exist.
char *read_path(Reader *reader, Field field);

// The bytes of the file that `field` names, which programs get.
GBytes *read_file(Reader *reader, Field field);

// The bytes and the path of a file that holds an expected text. NULL too if it is awaited.
GBytes *read_recorded_file(Reader *reader, Field field, char **path);

// Whether `path` is missing, and the suite is being loaded in order to write it.
bool reader_awaits_file(const Reader *reader, const char *path);

// The document that `field` names.
const Document *read_document(Reader *reader, Field field);

// The suite's own file.
const Document *reader_open(Reader *reader, const char *path);

// The path of a checker: a file or a folder that exists. "" stands for none.
char *read_checker(Reader *reader, Field field);

// Calls `add` for each file of a list of paths, or of `{name: path}`. Names are safe and distinct.
typedef void NamedFileFunction(Reader *reader, char *name, Field path, void *data);
void read_named_files(Reader *reader, Field list, NamedFileFunction *add, void *data);

// A path may also name a folder.
FileSet *read_fileset(Reader *reader, Field field);
