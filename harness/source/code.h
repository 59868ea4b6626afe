// A source file as a row of tokens, with its brackets paired. Any bytes can be read, in time linear
// in their number. It is no parser, so what is built on it may guess.
#pragma once

#include "base/slice.h"

// How a language is cut into tokens. The patterns are PCRE2's, over bytes. One that meets no
// closing mark must still match, up to the end of the line or the file. Each starts with one of
// / # %, or with a quotation mark that may have letters before it.
typedef struct {
    const char *comment, *literal;
    const char *directive; // a line for the preprocessor, or NULL
    bool is_indented;      // statements end with their lines, and indentation makes blocks
    const char *templates; // the letters before a literal that make its {fields} code, or NULL
} TokenPatterns;

// A literal between two of these marks, in which a backslash escapes; and one of several lines.
#define CODE_QUOTED(mark) mark "(?:[^" mark "\\\\\\n]++|\\\\\\r?[\\s\\S]?)*+" mark "?"
#define CODE_TRIPLE_QUOTED(mark)                                                                   \
    mark "{3}(?:[^" mark "\\\\]++|\\\\[\\s\\S]?|(?!" mark "{3})" mark ")*+(?:" mark "{3})?"
#define CODE_BLOCK_COMMENT "/\\*(?:[^*]++|\\*(?!/))*+(?:\\*/)?"

typedef enum {
    TOKEN_NONE, // before the first token, and after the last
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_LITERAL, // a string or a character
    TOKEN_SIGN,
    TOKEN_LINE_END, // of an indented statement; its text is "\n", or empty at the end of the file
} TokenKind;

typedef struct {
    TokenKind kind;
    Slice text;
    int partner; // the other bracket of a pair; for any other token its own index
    int parent;  // the bracket that is open around it, or -1
} Token;

// A line for the preprocessor.
typedef struct {
    int place;       // the index of the token that follows it in the code
    int first, last; // its own tokens after the #, in the code's `directive_code`
} Directive;

// Comments are left out. The preprocessor's lines, and the fields of templates, are kept apart.
typedef struct Code Code;
struct Code {
    Slice text;
    bool is_indented;
    GArray *tokens;
    int count;
    GArray *directives;
    Code *directive_code; // it has no directives of its own
};

// It borrows `text`.
Code *code_read(Slice text, const TokenPatterns *patterns);
void code_free(Code *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Code, code_free)

// Any index may be asked for.
Token code_at(const Code *code, int index);

// Whether the token is one of `choices`, which are separated by single spaces.
bool code_is(const Code *code, int index, const char *choices);

// A run of tokens, each given by its choices, or by "" if any token will do.
#define TOKEN_RUN(...) ((const char *const[]){__VA_ARGS__, NULL})
bool code_matches(const Code *code, int index, const char *const *run);
// The first index from `from` on at which the run starts, or -1.
int code_find(const Code *code, int from, const char *const *run);
// Whether it stands anywhere, macros included.
bool code_has(const Code *code, const char *const *run);

// The text from the start of the first token to the end of the last.
Slice code_between(const Code *code, int first, int last);

// What stands between the quotes of a literal, as it is typed. Empty for any other token.
Slice code_quoted(const Code *code, int index);

// Where a token stands: in bytes from the start of the text, and from that of its line.
size_t code_offset(const Code *code, int index);
size_t code_column(const Code *code, int index);

// The index of the `>` that closes type arguments opened at `index`, as in List<int[]>; or -1.
int code_type_arguments_end(const Code *code, int index);
