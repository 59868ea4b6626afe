#include "author/hunt/dialogue.h"

#include "author/hunt/answers.h"
#include "author/hunt/steps.h"

#define WALKS_PER_EFFORT 30
#define WALK_STEPS 120
#define WALK_STEPS_READ_AHEAD 16
#define SWEEPS_PER_EFFORT 10
#define MAX_STEP_CASES 4
#define MAX_ENDINGS 6
#define STEPS_PER_CASE 200 // unless one walk is longer
#define PRELUDE_STEPS 3
#define DULL_STEPS_COVERED 24

typedef struct {
    Steps *steps;
    GPtrArray *walks;  // transcripts, without resets
    GHashTable *dull;  // the steps as a set
    GHashTable *shown; // what cases show: see key_of()
    GPtrArray *inputs;
} Dialogue;

// The steps among the first `count` that change something.
static Picks *moves_of(const Dialogue *dialogue, const GArray *walk, size_t count)
{
    Picks *moves = picks_new();
    for (size_t i = 0; i < count; i++)
        g_array_append_vals(moves, &EXCHANGE(walk, i)->step,
                            !steps_is_idle(dialogue->steps, EXCHANGE(walk, i)));
    return moves;
}

// How many of its steps are typed in a state from which it went on.
static size_t before_dead_end(const Dialogue *dialogue, const GArray *walk)
{
    for (size_t count = walk->len; count > 0; count--)
        if (!steps_is_idle(dialogue->steps, EXCHANGE(walk, count - 1)))
            return count - 1;
    return walk->len;
}

static bool ends(const GArray *walk)
{
    return walk->len > 0 && EXCHANGE(walk, walk->len - 1)->ends;
}

// Going on from the newest state reaches those that chance alone would not.
static void take_walks(Dialogue *dialogue)
{
    Steps *steps = dialogue->steps;
    GQueue ways = G_QUEUE_INIT; // to the states, the next to be tried last
    g_autoptr(GHashTable) states = g_hash_table_new(NULL, NULL);
    for (size_t round = 0; round < steps->search->effort && search_goes_on(steps->search);
         round++) {
        g_autoptr(GPtrArray) scripts = scripts_new();
        for (size_t i = 0; i < WALKS_PER_EFFORT; i++) {
            Picks *way = i % 3 && !steps->reads_ahead ? g_queue_pop_tail(&ways) : NULL;
            Picks *script = way ? g_array_copy(way) : picks_new();
            if (way)
                g_queue_push_head(&ways, way);
            size_t length = script->len + (steps->reads_ahead ? WALK_STEPS_READ_AHEAD : WALK_STEPS);
            while (script->len < MIN(length, steps->max_length))
                picks_add(script,
                          steps_any(steps, steps->dull->len && search_chance(steps->search, 0.05)
                                               ? steps->dull
                                               : steps->lively));
            g_ptr_array_add(scripts, script);
        }
        guint first = dialogue->walks->len;
        g_ptr_array_extend_and_steal(dialogue->walks, steps_transcribe(steps, scripts));
        for (guint i = first; i < dialogue->walks->len; i++) {
            const GArray *walk = dialogue->walks->pdata[i];
            for (guint j = 0; j + ends(walk) < MIN(walk->len, steps->max_length / 2); j++)
                if (!steps_is_idle(steps, EXCHANGE(walk, j)) &&
                    gists_add(states, EXCHANGE(walk, j)->reply))
                    g_queue_push_tail(&ways, moves_of(dialogue, walk, j + 1));
        }
    }
    g_queue_clear_full(&ways, (GDestroyNotify)g_array_unref);
}

static Gist key_of(const Dialogue *dialogue, const Exchange *exchange)
{
    bool is_dull = gists_have(dialogue->dull, exchange->step);
    return gist_with(exchange->kind,
                     is_dull ? exchange->step % DULL_STEPS_COVERED : exchange->step);
}

// Beside those keys, `shown` has each step itself, and the endings that came after a reset.
static void show_cases(Dialogue *dialogue)
{
    Steps *steps = dialogue->steps;
    const Model *model = steps->search->model;
    g_autoptr(GPtrArray) scripts = scripts_new();
    for (guint i = 0; i < model->cases->len; i++) {
        g_auto(GStrv) fields = model_fields_of(model, model->cases->pdata[i]);
        GPtrArray forms = {(gpointer *)&steps->form, 1};
        g_autoptr(Input) input = fields ? input_recognize(&forms, (const char **)fields) : NULL;
        if (input)
            g_ptr_array_add(scripts, g_array_remove_index(g_array_copy(input->picks), 0));
    }
    g_autoptr(GPtrArray) transcripts = steps_transcribe(steps, scripts);
    for (guint i = 0; i < transcripts->len; i++) {
        const GArray *transcript = transcripts->pdata[i];
        bool has_reset = steps->resets->len == 0;
        for (const Exchange *each = EXCHANGE(transcript, 0);
             each < EXCHANGE(transcript, transcript->len); each++) {
            has_reset = has_reset || each->step == PICK(steps->resets, 0);
            gists_add(dialogue->shown, key_of(dialogue, each));
            gists_add(dialogue->shown, each->step);
            if (each->ends && has_reset)
                gists_add(dialogue->shown, ~each->numberless);
        }
    }
}

// One with a purpose is left out unless it is fair.
static void add_input(Dialogue *dialogue, Picks *script, const char *purpose)
{
    Search *search = dialogue->steps->search;
    g_array_set_size(script, MIN(script->len, dialogue->steps->max_length));
    g_autoptr(Input) input = steps_input(dialogue->steps, script);
    input->purpose = g_strdup(purpose);
    if (!purpose || (search_goes_on(search) && answer_is_fair(search, input)))
        g_ptr_array_add(dialogue->inputs, g_steal_pointer(&input));
}

// Puts `piece` after the last of `scripts` and a reset, if there is one and room for it.
static void join(const Steps *steps, GPtrArray *scripts, const Picks *piece, size_t room)
{
    Picks *last = scripts->len ? scripts->pdata[scripts->len - 1] : NULL;
    if (!last || (last->len > 0 && (steps->resets->len == 0 ||
                                    last->len + 1 + piece->len > MIN(room, steps->max_length))))
        g_ptr_array_add(scripts, last = picks_new());
    bool is_fresh = last->len == 0;
    for (guint i = 0; !is_fresh && i < steps->resets->len; i++)
        is_fresh = PICK(last, last->len - 1) == PICK(steps->resets, i);
    if (!is_fresh)
        picks_add(last, PICK(steps->resets, 0));
    g_array_append_vals(last, piece->data, piece->len);
}

// The steps of a walk that show something new, which goes into `fresh`, and those that lead to
// them.
static Picks *news_in(const Dialogue *dialogue, const GArray *walk, GHashTable *fresh)
{
    Picks *piece = picks_new();
    guint needed = 0;
    for (size_t i = 0, count = before_dead_end(dialogue, walk); i < count; i++) {
        Gist key = key_of(dialogue, EXCHANGE(walk, i));
        bool is_new = !gists_have(dialogue->shown, key) && gists_add(fresh, key);
        if (is_new || !steps_is_idle(dialogue->steps, EXCHANGE(walk, i)))
            picks_add(piece, EXCHANGE(walk, i)->step);
        needed = is_new ? piece->len : needed;
    }
    return g_array_set_size(piece, needed);
}

static Picks *write_prelude(const Dialogue *dialogue, int64_t reset)
{
    const GArray *walk = dialogue->walks->pdata[0];
    Picks *prelude = moves_of(dialogue, walk, before_dead_end(dialogue, walk));
    picks_add(g_array_set_size(prelude, MIN(prelude->len, PRELUDE_STEPS)), reset);
    return prelude;
}

static void cover_steps(Dialogue *dialogue)
{
    const Steps *steps = dialogue->steps;
    g_autoptr(GPtrArray) scripts = scripts_new();
    for (guint i = 0; i < steps->resets->len; i++) {
        g_autoptr(Picks) prelude = write_prelude(dialogue, PICK(steps->resets, i));
        if (!gists_have(dialogue->shown, PICK(steps->resets, i)))
            join(steps, scripts, prelude, STEPS_PER_CASE);
    }
    while (scripts->len <= MAX_STEP_CASES) {
        const GArray *best = NULL;
        double most = 0;
        for (guint i = 0; i < dialogue->walks->len; i++) {
            g_autoptr(GHashTable) fresh = g_hash_table_new(NULL, NULL);
            g_autoptr(Picks) piece = news_in(dialogue, dialogue->walks->pdata[i], fresh);
            double gain = g_hash_table_size(fresh) / (double)(STEPS_PER_CASE + piece->len);
            best = gain > most ? dialogue->walks->pdata[i] : best;
            most = MAX(most, gain);
        }
        if (!best)
            break;
        g_autoptr(Picks) piece = news_in(dialogue, best, dialogue->shown);
        join(steps, scripts, piece, STEPS_PER_CASE);
    }
    for (guint i = 0; i < MIN(scripts->len, MAX_STEP_CASES); i++)
        add_input(dialogue, scripts->pdata[i], "steps and replies that no other case has");
}

// The steps that change something, with one refusal of each kind among them.
static Picks *retrace(const Dialogue *dialogue, const GArray *walk, GHashTable *refusals)
{
    const Picks *resets = dialogue->steps->resets;
    Picks *script = resets->len ? write_prelude(dialogue, PICK(resets, 0)) : picks_new();
    for (const Exchange *each = EXCHANGE(walk, 0); each < EXCHANGE(walk, walk->len); each++)
        if (!steps_is_idle(dialogue->steps, each) || gists_add(refusals, each->kind))
            picks_add(script, each->step);
    return script;
}

// Of the runs to one ending, it takes the shortest among those with the most kinds of refusal.
static void cover_endings(Dialogue *dialogue)
{
    for (guint i = 0, count = 0; i < dialogue->walks->len && count < MAX_ENDINGS; i++) {
        const GArray *walk = dialogue->walks->pdata[i];
        Gist ending = ends(walk) ? EXCHANGE(walk, walk->len - 1)->numberless : 0;
        if (!ends(walk) || !gists_add(dialogue->shown, ~ending))
            continue;
        g_autoptr(Picks) best = NULL;
        int most = INT_MIN;
        for (guint j = i; j < dialogue->walks->len; j++) {
            walk = dialogue->walks->pdata[j];
            if (!ends(walk) || EXCHANGE(walk, walk->len - 1)->numberless != ending)
                continue;
            g_autoptr(GHashTable) refusals = g_hash_table_new(NULL, NULL);
            Picks *script = retrace(dialogue, walk, refusals);
            int worth = SHAPE_MAX_LENGTH * (int)g_hash_table_size(refusals) - (int)script->len;
            g_array_unref(worth > most ? best ?: picks_new() : script);
            best = worth > most ? script : best;
            most = MAX(most, worth);
        }
        if (best)
            add_input(dialogue, best, "a run to an ending that no other case reaches in this way");
        count++;
    }
}

// The walks, joined as far as resets allow; and between them the sweeps.
static void add_walks_and_sweeps(Dialogue *dialogue)
{
    const Steps *steps = dialogue->steps;
    g_autoptr(GPtrArray) scripts = scripts_new();
    for (guint i = 0; i < dialogue->walks->len; i++) {
        const GArray *walk = dialogue->walks->pdata[i];
        g_autoptr(Picks) piece = picks_new();
        for (size_t j = 0, count = ends(walk) ? walk->len : before_dead_end(dialogue, walk);
             j < count; j++)
            picks_add(piece, EXCHANGE(walk, j)->step);
        join(steps, scripts, piece, SHAPE_MAX_LENGTH);
        if (ends(walk))
            g_ptr_array_add(scripts, picks_new());
    }
    const Picks *deck = steps->dull;
    for (size_t i = 0, dealt = 0; i < SWEEPS_PER_EFFORT * steps->search->effort; i++) {
        if (i < scripts->len)
            add_input(dialogue, scripts->pdata[i], NULL);
        // Every third walk has set out from the start, and those differ most.
        const GArray *walk = dialogue->walks->pdata[3 * i % dialogue->walks->len];
        g_autoptr(Picks) sweep = moves_of(dialogue, walk, before_dead_end(dialogue, walk));
        g_array_set_size(sweep, search_below(steps->search, sweep->len + 1));
        for (size_t j = 0; j < deck->len && sweep->len < steps->max_length; j++)
            picks_add(sweep, PICK(deck, dealt++ % deck->len));
        if (deck->len > 0)
            add_input(dialogue, sweep, NULL);
    }
}

void dialogue_add_inputs(Search *search, const Shape *form, GPtrArray *inputs)
{
    g_auto(Steps) steps = steps_survey(search, form);
    g_autoptr(GPtrArray) walks = scripts_new();
    g_autoptr(GHashTable) dull = g_hash_table_new(NULL, NULL), shown = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < steps.dull->len; i++)
        gists_add(dull, PICK(steps.dull, i));
    search->habits.has_reset = steps.resets->len > 0;
    search->habits.reset = steps.resets->len ? PICK(steps.resets, 0) : 0;
    Dialogue dialogue = {&steps, walks, dull, shown, inputs};
    take_walks(&dialogue);
    if (walks->len == 0)
        return;

    show_cases(&dialogue);
    cover_steps(&dialogue);
    cover_endings(&dialogue);

    add_walks_and_sweeps(&dialogue);
}

Input *dialogue_join(const Search *search, const Input *first, const Input *second)
{
    g_autoptr(Picks) picks = g_array_copy(first->picks);
    g_array_append_vals(picks, &search->habits.reset, search->habits.has_reset);
    g_array_append_vals(picks, &PICK(second->picks, 1), second->picks->len - 1);
    PICK(picks, 0) = picks->len - 1;
    int64_t most = shape_part(shape_part(first->form, FIELD_INPUT), 0)->high;
    return PICK(picks, 0) <= MIN(STEPS_PER_CASE, most) ? input_new(first->form, picks) : NULL;
}
