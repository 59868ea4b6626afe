// What the steps of a dialogue do, as far as the reference's replies tell.
#pragma once

#include "author/hunt/gist.h"
#include "author/hunt/search.h"

// A script is Picks: the indexes of some steps. A transcript has an Exchange for each that was
// read.
typedef struct {
    int64_t step;
    Gist reply, numberless, kind; // of all that it printed before it read on; `kind` is its words
    bool ends;                    // the program
} Exchange;
#define EXCHANGE(transcript, index) (&g_array_index(transcript, Exchange, index))

typedef struct {
    Search *search;
    const Shape *form, *choice;
    guint max_length; // of a script
    bool reads_ahead; // so that only a run on each start of a script shows the replies
    Picks *dull;      // where many steps get the same refusal, those
    Picks *resets;    // those that lead back to the start
    Picks *lively;    // the others; there is at least one
    GHashTable *idle; // from kinds of reply to how often leaving them out has changed nothing
} Steps;

Steps steps_survey(Search *search, const Shape *form);
void steps_clear(Steps *steps);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Steps, steps_clear)

Input *steps_input(const Steps *steps, const Picks *script);
GPtrArray *scripts_new(void);
int64_t steps_any(const Steps *steps, const Picks *among);

// A transcript for each script. It stops short of a step on which the reference fails.
GPtrArray *steps_transcribe(Steps *steps, const GPtrArray *scripts);

// Whether all that follows would be the same without it, as after a step that is refused.
bool steps_is_idle(const Steps *steps, const Exchange *exchange);
