// Which uncaught exception ended a run, as its language's runtime has reported it on stderr.
#pragma once

#include "run/outcome.h"
#include "source/recipe.h"
#include "source/trace.h"

// Where a runtime's report looks just like one that the program has printed itself, a run that ends
// without an uncaught exception may say so by writing this on stderr.
#define EXCEPTION_NONE "<pegmark: no uncaught exception>"

// How one language's runtime does that. All are patterns, and all but `report` may be NULL.
typedef struct {
    const char *report; // the whole of it, with the groups `type` and `message`; the last counts
    TraceSyntax trace;  // the frames within that
    const char *end_of_input, *syntax_error; // for the types that mean these
} ExceptionSyntax;

// Strings are short safe text.
typedef struct {
    char *type;    // as the runtime spells it: "IndexError", "java.lang.ArithmeticException"
    char *message; // its first line, or NULL
    char *place;   // "main.py:12": the innermost in the student's own files, or NULL
    bool means_end_of_input, means_syntax_error;
} Exception;

// Takes that mark out of a fresh outcome's stderr, and notes it there.
void exception_take_mark(Outcome *outcome);

// NULL if the run ended in another way. Without the program's `recipe`, it has no `place`.
Exception *exception_that_ended(const Outcome *outcome, const Recipe *recipe);

void exception_free(Exception *exception);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exception, exception_free)
