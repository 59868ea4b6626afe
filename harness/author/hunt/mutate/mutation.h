// Small changes to a program's source, of the kinds that people make by mistake.
#pragma once

#include "source/language.h"

typedef enum {
    MUTATION_CHANGED, // an operator, a constant, a call or a condition
    MUTATION_DROPPED, // a statement
    MUTATION_SWAPPED, // a check and the next one
} MutationKind;

typedef struct {
    MutationKind kind;
    const File *file;
    Slice original; // within the file
    char *replacement;
} Mutation;

// Every Mutation of the code among `files`, by file and place. They borrow from `files`.
// `language` NULL takes code in any language.
GArray *mutations_list(const FileSet *files, const Language *language);

// The content of the changed file.
GBytes *mutation_apply(const Mutation *mutation);

// Counted from 1.
size_t mutation_line(const Mutation *mutation);

// The changed line as it was and as it becomes, in safe text on one line. Of a swap, these are the
// first lines of the two checks.
char *mutation_before(const Mutation *mutation);
char *mutation_after(const Mutation *mutation);
