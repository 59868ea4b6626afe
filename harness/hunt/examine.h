// Runs one submission on the probes, and shrinks each new mistake to a witness.
#pragma once

#include "hunt/witnesses.h"

// `probes` is of Probe. What is found goes into `witnesses`.
void examine(Search *search, Program *program, const GPtrArray *probes, Witnesses *witnesses);
