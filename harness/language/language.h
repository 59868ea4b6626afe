// The languages that need no configuration. To add one, add a row in language.c.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What a runtime needs for itself, on top of a case's limits.
typedef struct {
    int64_t cpu_ms, memory_mb, threads;
    bool vast_address_space; // it reserves far more memory than it uses
} Allowance;

// How the start of a program is found.
typedef enum {
    START_LINKED, // by GCC's linker; such a program also has DWARF and sanitizers
    START_CLASS,  // the class that has main
    START_SCRIPT, // the file that the others do not import
} Start;

// Lists end with NULL. In `compile` and `run`, these words are filled in:
//   {flags}    the suite's build.flags      {sources}  the source files
//   {program}  the built program's folder   {main}     the file or class that has main
//   {memory}   the case's memory limit in KB
typedef struct {
    const char *name;  // as in a suite's `languages`
    const char *title; // as in a sentence
    const char *extensions[7];
    const char *package; // the Debian package that provides it
    const char *version[3];
    const char *compile[16];
    const char *run[16];
    const char *product;       // a glob for what `compile` leaves that `run` needs
    const char *main_pattern;  // finds the start of a program in source without comments
    const char *empty_program; // compiles on any working host
    const char *out_of_memory; // what the runtime prints on stderr when it dies of that, or NULL
    const char *uncaught;      // finds an uncaught exception on stderr, as group 1; or NULL
    Allowance allowance;
    Start start;
} Language;

// The table in order of precedence, and NULL past its end.
const Language *language_at(size_t index);

// These give NULL if there is no such language.
const Language *language_named(const char *name);
const Language *language_of_file(const char *file_name);

// Whether the language's compiler is given a file of this name. That for C++ takes C too.
bool language_takes(const Language *language, const char *file_name);

// Whether C or C++ sources usually include a file of this name.
bool language_is_header(const char *file_name);

// Whether these bytes start like something that Linux can execute: ELF or "#!".
bool language_is_executable(const char *content, size_t length);
