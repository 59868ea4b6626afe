// What the steps of a dialogue do, as far as the reference's replies tell.
#pragma once

#include "author/hunt/gist.h"
#include "author/hunt/search.h"

// A script is Picks: the indexes of some steps. Its transcript has an Exchange for each one read.
typedef struct {
    int64_t step;
    Gist reply, kind; // of all that it printed before it read on; `kind` is its words
    Gist ending;      // if the program then ended: the reply without its numbers; else 0
} Exchange;
#define EXCHANGE(transcript, index) (&g_array_index(transcript, Exchange, index))

// The search's arena owns it all.
typedef struct {
    Search *search;
    const Shape *form, *list;
    // A terminal shows the replies, unless the reference reads ahead. Then its prompts part them.
    const char *prompt;
    bool is_slow;     // it has no prompt either, so each start of a script needs a run
    Picks *dull;      // where many steps get the same refusal, those
    Picks *lively;    // the others, but for the search's `resets`; there is at least one
    GHashTable *idle; // from kinds of reply to how often leaving them out has changed nothing
} Steps;

Steps steps_survey(Search *search, const Shape *form);

// NULL if the script is too long.
Input *steps_input(const Shape *form, const Picks *script);
Picks *steps_script(const Input *input);
GPtrArray *scripts_new(void);
int64_t steps_any(const Steps *steps, const Picks *among);

// A transcript for each script. It stops short of a step on which the reference fails.
GPtrArray *steps_transcribe(Steps *steps, const GPtrArray *scripts);

// Whether all that follows would be the same without it, as after a step that is refused.
bool steps_is_idle(const Steps *steps, const Exchange *exchange);
