// What a language can tell from a token and its neighbours. The rules on code are built on this.
#pragma once

#include "source/source.h"

typedef enum {
    ANSWER_NO,
    ANSWER_PERHAPS,
    ANSWER_YES,
} Answer;

typedef struct {
    Answer (*is_loop)(const Code *code, int token);
    // Whether the word is being made a variable, a parameter or a function without a body.
    bool (*declares)(const Source *source, int token);
    // Whether calls may be made here that no name shows, as through a lambda or an operator.
    bool (*hides_calls)(const Source *source, int token);
    // Whether this word before a dot, unless the student defines it, is certainly a library's.
    bool (*is_library)(const Source *source, int token);
    // Whether the import brings in `name`. NULL where modules nest, with dots between their names.
    Answer (*imports)(const SourceImport *import, const char *name);
    const char *selectors;   // the signs between an owner and its member
    const char *jump;        // its `goto`, or NULL
    const char *constructor; // what one is called, unless that is as its class
    const char *importers;   // functions that import what a string names, or NULL
    bool has_overloads;      // a function of the student's does not hide the library's of its name
    bool has_strict_scopes;  // a bare name is never a method, nor another file's unless imported
} Grammar;

// These suit any language with braces.
Answer braced_is_loop(const Code *code, int token);
bool braced_declares(const Source *source, int token);
bool braced_hides_calls(const Source *source, int token);
