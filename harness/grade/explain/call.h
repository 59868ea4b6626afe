// What the source and the compiler add to the cause of a function case's failure.
#pragma once

#include "grade/explain/explain.h"

// Completes a failure whose cause is set, before that is put into words.
void call_explain(Failure *failure, const FailedCase *failed);
