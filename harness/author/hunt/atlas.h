// Where walks through the reference have led, and which steps changed something on the way.
#pragma once

#include "author/hunt/survey.h"
#include "author/hunt/transcript.h"

// A part of a transcript that starts in the first state, and has no reset.
typedef struct {
    const Exchange *exchanges;
    size_t count;
    bool ends; // its last step ends the program
} Leg;

typedef struct {
    Search *search;
    const Survey *survey;
    GPtrArray *transcripts;
    GArray *legs;
    GHashTable *idle; // from kinds of reply to whether their steps change nothing
} Atlas;

// It starts with some random walks, whose number grows in step with `effort`.
Atlas *atlas_new(Search *search, const Survey *survey, size_t effort);
void atlas_free(Atlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Atlas, atlas_free)

// `scripts` is of Script.
void atlas_add(Atlas *atlas, const GPtrArray *scripts);

// Whether all that follows would be the same without it, as after a step that is refused.
bool atlas_is_idle(const Atlas *atlas, const Exchange *exchange);

// How many of its steps are typed in a state from which the leg went on. After those it may be in a
// dead end, such as a game with no move left, and few assignments say what is to happen there.
size_t atlas_before_dead_end(const Atlas *atlas, const Leg *leg);

// The steps among the first `count` of a leg that are not idle.
Script *atlas_path(const Atlas *atlas, const Leg *leg, size_t count);

// `script` without its idle steps, or NULL if those cannot be told.
Script *atlas_without_idle(const Atlas *atlas, Search *search, const Script *script);

// The ways (Script) to at most `count` states, each as unlike the earlier ones as can be found.
GPtrArray *atlas_states(const Atlas *atlas, size_t count);
