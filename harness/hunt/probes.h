// Writes the scripts that every submission is then run on. It runs only the reference.
//
//   Walks   are long and random. Few are kept: those on which the reference prints something new.
//   Climbs  add one step at a time, and go on from each step whose reply is new. They reach states
//           that chance would not.
//   Sweeps  type every dull step again and again, each time in the state that a short walk left.
#pragma once

#include "hunt/survey.h"

// A script, with what the reference prints for it.
typedef struct {
    Script *script;
    GBytes *answer;
} Probe;

typedef struct ProbeMaker ProbeMaker;

// Both must outlive it.
ProbeMaker *probe_maker_new(Search *search, const Survey *survey);
void probe_maker_free(ProbeMaker *maker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProbeMaker, probe_maker_free)

// The next Probes, shortest first. Their number and cost grow in step with `effort`.
GPtrArray *probe_maker_round(ProbeMaker *maker, size_t effort);
