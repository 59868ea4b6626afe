// The ways of changing code. Each adds to `mutations` what can be done at the token `index`.
#pragma once

#include "author/hunt/mutate/mutation.h"

void mutate_expression(GArray *mutations, const Code *code, int index);
void mutate_statement(GArray *mutations, const Language *language, const Code *code, int index);

void mutations_add(GArray *mutations, MutationKind kind, Slice original, const char *replacement);
