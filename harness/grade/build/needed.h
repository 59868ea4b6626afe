// A program is built from all the sources that go together, so it may hold an old exercise or the
// student's own tester. This tells by their words which of them can take part in a run.
#pragma once

#include "grade/build/program.h"

// The names, borrowed, of those files `in_use` that its start, its calls or the instructor's files
// lead to.
GPtrArray *needed_files(const Program *program, const GPtrArray *in_use);
