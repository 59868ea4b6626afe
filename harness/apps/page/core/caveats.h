// What in a student's source may work otherwise in a browser than on the grader.
#pragma once

#include "base/fileset.h"
#include "grade/result/result.h"
#include "suite/suite.h"

// A set, for caveats_explaining().
unsigned caveats_of_sources(const FileSet *files);

// The sentences, borrowed, for those of `caveats` that could be the cause of this failure.
GPtrArray *caveats_explaining(unsigned caveats, const CaseResult *failed);

// Takes out one that makes even a pass doubtful in this suite, and gives its sentence; or NULL.
const char *caveats_take_doubt(unsigned *caveats, const Suite *suite);
