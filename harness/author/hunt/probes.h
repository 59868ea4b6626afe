// Writes the scripts that every submission is then run on. It runs only the reference.
//
//   Walks   are long and random. Few are kept: those on which the reference prints something new.
//   Climbs  add one step at a time, and go on from each step whose reply is new. They reach states
//           that chance would not.
//   Sweeps  type every dull step again and again: in states that are as unlike as the atlas has,
//           and in those that a short walk left.
#pragma once

#include "author/hunt/atlas.h"

// A script, with what the reference does on it.
typedef struct {
    Script *script;
    Outcome *answer;
    bool is_novel; // it printed something that earlier probes did not
} Probe;

// An empty array of them, and a way to fill it that takes the script and the answer.
GPtrArray *probes_new(void);
void probes_add(GPtrArray *probes, Script *script, Outcome *answer, bool is_novel);

typedef struct ProbeMaker ProbeMaker;

// The first two must outlive it. `atlas` may be NULL if no step is dull. The number and the cost of
// the probes grow in step with `effort`.
ProbeMaker *probe_maker_new(Search *search, const Survey *survey, const Atlas *atlas,
                            size_t effort);
void probe_maker_free(ProbeMaker *maker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProbeMaker, probe_maker_free)

// The next Probes, shortest first; NULL once the effort or the time is spent. The first rounds are
// small, so that everyone has been looked at if time runs out.
GPtrArray *probe_maker_round(ProbeMaker *maker);
size_t probe_maker_spent(const ProbeMaker *maker);
