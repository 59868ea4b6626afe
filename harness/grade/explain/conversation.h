// What a program and its interactor have said to each other.
#pragma once

#include "grade/result/result.h"
#include "run/outcome.h"

// The first and the last lines, as DialoguePiece; the interactor's are typed. Where a side met a
// limit, only the start of its output is kept, and the dialogue is given as far as that goes.
GPtrArray *conversation_of(const Outcome *outcome);
