// The one reader of source code. It gives a file's tokens, and what its language makes of them:
// what it imports, defines and calls, and where it starts. Comments and strings never count.
#pragma once

#include "base/fileset.h"
#include "source/code.h"

typedef struct Language Language;

// An #include or an import.
typedef struct {
    char *name;     // "sys/time.h", "java.util.*", or "os.path.join" for `from os.path import join`
    Slice typed;    // where the source has it
    bool is_quoted; // an include in "", not in <>
} SourceImport;

// A function or a type that has a body. These are indexes of tokens.
typedef struct {
    int name;
    int first, last; // of the body, with any braces
    int parent;      // the index of the Definition around it, or -1 at the top level
    bool is_type;
} Definition;

typedef struct {
    File file;
    const Language *language;
    Code *code;
    GArray *imports;     // of SourceImport
    GArray *definitions; // of Definition, in their order
    GArray *conditional; // of Slice, in their order: text that the preprocessor may leave out
    GPtrArray *entries; // of strings: what could be started, as `main` or a class. Likeliest first.
    bool only_defines;  // running it would do nothing
} Source;

// It keeps its own share of the file. `language` NULL is the one that the file's name suggests,
// and then it gives NULL for a file that is no code.
Source *source_read(const File *file, const Language *language);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

// Without a byte order mark.
Slice source_bytes(const File *file);

// The name of its first import that fits the glob, borrowed; or NULL.
const char *source_import_like(const Source *source, const char *glob);

// NULL past the last, and for -1.
const Definition *source_definition(const Source *source, int index);

// The index of the innermost Definition whose body holds the token, or -1.
int source_definition_around(const Source *source, int token);

// The index of the first Definition of this name, or of the first from `from` on; or -1.
int source_find_definition(const Source *source, const char *name);
int source_next_definition(const Source *source, int from, const char *name);

// Whether the token is the name of a Definition.
bool source_names_definition(const Source *source, int token);

// Whether the token is a part of the name of an import.
bool source_import_at(const Source *source, int token);

// Whether the compiler may never see this place in the text.
bool source_is_conditional(const Source *source, const char *place);

// The first token from `from` on that is one of `names` and is called, or -1.
int source_find_call(const Source *source, int from, const char *names);

// For a language's `outline`. The first takes `name`; the second suits any language with braces.
void source_add_import(Source *source, char *name, Slice typed, bool is_quoted);
void source_add_braced_definitions(Source *source);
