// Compilers that stay in a sandbox of their own and serve one submission after another, since
// javac and Python take longer to start than to compile. They get nothing but sources, and run no
// code of a submission's.
//
// A request is a count of arguments, the arguments, a count of sources, and the name and content of
// each. The answer is a count of new files with the name and content of each, or -1 if the sources
// do not compile. A number is four bytes, the highest first, and every text starts with its length.
#pragma once

#include "run/runner.h"
#include "run/sandbox/isolation.h"

typedef struct Residents Residents;

// They may be used on both sides of a fork().
Residents *residents_new(Layers layers);
void residents_free(Residents *residents);

// What `compile` would come to, without any message; NULL if no resident can tell. One starts only
// once its compiler has been asked for a few times.
Outcome *residents_compile(Residents *residents, const Command *compile);
