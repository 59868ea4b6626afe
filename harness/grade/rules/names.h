// What the names in a student's program stand for, as far as its tokens tell.
#pragma once

#include "source/language.h"

typedef struct {
    GPtrArray *sources; // of Source, borrowed
    GHashTable *meanings;
    GHashTable *uses; // whether one source uses another, as far as that has been asked
} Names;

Names names_of(GPtrArray *sources);
void names_clear(Names *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Names, names_clear)

typedef enum {
    USE_DECLARES,      // it defines or imports the name
    USE_VARIABLE,      // it reads one of the student's
    USE_MENTION,       // it may hand a function on, to be called by another name
    USE_OWN_CALL,      // it calls what the student defines
    USE_LIBRARY_CALL,  // ...or what they do not
    USE_DOUBTFUL_CALL, // ...or either
} Use;

// What the word at `token` does.
Use names_use(const Names *names, const Source *source, int token);

// How many functions and methods of this name the student defines.
guint names_count_functions(const Names *names, Slice name);

// Whether several of them take as many arguments as this call has.
bool names_is_ambiguous(const Names *names, const Code *code, int call);

// Whether the student gives it any meaning at all.
bool names_has(const Names *names, Slice name);
bool names_has_module(const Names *names, Slice name);

// Whether the word follows a dot or the like, so that the token two before it is its owner.
bool names_is_member(const Source *source, int token);

// How many arguments or parameters follow the name, or -1 if no parentheses do.
int names_count_arguments(const Code *code, int token);
