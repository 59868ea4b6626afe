// With free prompts, a run is compared in the reference's words, but shown in the program's own.
#pragma once

#include "grade/result/result.h"

// Puts the lines of `transcript` into the failure's difference. Where that has no rows, the end of
// the transcript becomes the failure's dialogue.
void own_prompts_show(Failure *failure, Slice transcript);
