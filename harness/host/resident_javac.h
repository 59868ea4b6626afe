// A javac that stays in a sandbox of its own and serves one submission after another, since it
// takes longer to start than to compile. It gets nothing but sources, and runs no code of a
// submission's.
//
// A request is a count of arguments, the arguments, a count of sources, and the name and content of
// each. The answer is a count of new files with the name and content of each, or -1 if the sources
// do not compile. A number is four bytes, the highest first, and every text starts with its length.
#pragma once

#include "run/runner.h"
#include "run/sandbox/isolation.h"

typedef struct ResidentJavac ResidentJavac;

// It may be used on both sides of a fork().
ResidentJavac *resident_javac_new(Layers layers);
void resident_javac_free(ResidentJavac *resident);

// What `compile` would come to, without any message; NULL if it cannot tell. It starts only once
// javac has been asked for a few times.
Outcome *resident_javac_compile(ResidentJavac *resident, const Command *compile);
