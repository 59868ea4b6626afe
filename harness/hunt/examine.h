// Runs one submission on the scout's scripts, and shrinks each new mistake to a witness.
#pragma once

#include "hunt/dossier.h"

// `probes` is of Probe. What is found goes into `dossier`.
void examine(Search *search, Program *program, const GPtrArray *probes, Dossier *dossier);
