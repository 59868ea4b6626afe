// A source file as a row of tokens, with its brackets paired. It is no parser: what is built on it
// may guess, since a change that does not compile is simply not counted.
#pragma once

#include "source/language.h"

typedef enum {
    TOKEN_NONE, // before the first token, and after the last
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_LITERAL, // a string or a character
    TOKEN_SIGN,
    TOKEN_LINE_END, // of a statement in Python; its text is "\n", or empty at the end of the file
} TokenKind;

typedef struct {
    TokenKind kind;
    Slice text;
    int partner; // the other bracket of a pair; for any other token its own index
    int parent;  // the bracket that is open around it, or -1
} Token;

// Comments and the preprocessor's lines are left out, but for the number that a #define names.
typedef struct {
    const File *file;
    const Language *language;
    bool is_python;
    Slice text;
    GArray *tokens;
    int count;
} Code;

// It borrows the file.
Code code_read(const File *file, const Language *language);
void code_clear(Code *code);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Code, code_clear)

// Any index may be asked for.
Token code_at(const Code *code, int index);

// Whether the token is one of `choices`, which are separated by single spaces.
bool code_is(const Code *code, int index, const char *choices);

// The text from the start of the first token to the end of the last.
Slice code_between(const Code *code, int first, int last);

// The index of the `>` that closes type arguments opened at `index`, as in List<int[]>; or -1.
int code_type_arguments_end(const Code *code, int index);
