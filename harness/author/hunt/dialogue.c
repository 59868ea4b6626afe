#include "author/hunt/dialogue.h"

#include "author/hunt/answers.h"

#define WALKS_PER_EFFORT 30
#define WALK_STEPS 120
#define SLOW_WALK_STEPS 16
#define SWEEPS_PER_EFFORT 10
#define MAX_STEP_CASES 4
#define MAX_ENDINGS 6
#define STEPS_PER_CASE 200 // unless one walk is longer
#define MOVES_BEFORE_RESET 3
#define DULL_STEPS_COVERED 24

typedef struct {
    Steps steps;
    GPtrArray *walks;  // transcripts
    GHashTable *dull;  // the steps as a set
    GHashTable *shown; // what cases show: see key_of()
} Dialogue;

static bool ends(const GArray *walk)
{
    return walk->len > 0 && EXCHANGE(walk, walk->len - 1)->ending;
}

// How many of its steps are typed in a state from which it went on.
static size_t before_dead_end(const Steps *steps, const GArray *walk)
{
    for (size_t count = walk->len; count > 0; count--)
        if (!steps_is_idle(steps, EXCHANGE(walk, count - 1)))
            return count - 1;
    return walk->len;
}

// The steps among the first `count` that change something.
static Picks *moves_of(const Steps *steps, const GArray *walk, size_t count)
{
    Picks *moves = picks_new();
    for (size_t i = 0; i < count; i++)
        g_array_append_vals(moves, &EXCHANGE(walk, i)->step,
                            !steps_is_idle(steps, EXCHANGE(walk, i)));
    return moves;
}

// Going on from the newest state reaches those that chance alone would not.
static void take_walks(Steps *steps, GPtrArray *walks)
{
    Search *search = steps->search;
    GQueue ways = G_QUEUE_INIT; // to the states, the next to be tried last
    g_autoptr(GHashTable) states = g_hash_table_new(NULL, NULL);
    for (size_t round = 0; round < search->effort && search_goes_on(search); round++) {
        g_autoptr(GPtrArray) scripts = scripts_new();
        for (size_t i = 0; i < WALKS_PER_EFFORT; i++) {
            Picks *way = i % 3 && !steps->is_slow ? g_queue_pop_tail(&ways) : NULL;
            Picks *script = way ? g_array_copy(way) : picks_new();
            if (way)
                g_queue_push_head(&ways, way);
            int64_t length = script->len + (steps->is_slow ? SLOW_WALK_STEPS : WALK_STEPS);
            while (script->len < MIN(length, steps->list->high)) {
                bool is_dull = steps->dull->len && search_chance(search, 0.05);
                picks_add(script, steps_any(steps, is_dull ? steps->dull : steps->lively));
            }
            g_ptr_array_add(scripts, script);
        }
        g_ptr_array_extend_and_steal(walks, steps_transcribe(steps, scripts));
        for (guint i = walks->len - scripts->len; i < walks->len; i++) {
            const GArray *walk = walks->pdata[i];
            for (guint j = 0; j + ends(walk) < MIN(walk->len, steps->list->high / 2); j++)
                if (!steps_is_idle(steps, EXCHANGE(walk, j)) &&
                    gists_add(states, EXCHANGE(walk, j)->reply))
                    g_queue_push_tail(&ways, moves_of(steps, walk, j + 1));
        }
    }
    g_queue_clear_full(&ways, (GDestroyNotify)g_array_unref);
}

// Walks have no resets, so each gets one of its own: a few moves, the reset, and those moves again.
static void walk_through_resets(Steps *steps, GPtrArray *walks)
{
    const Picks *resets = steps->search->resets;
    g_autoptr(Picks) moves =
        moves_of(steps, walks->pdata[0], before_dead_end(steps, walks->pdata[0]));
    g_array_set_size(moves, MIN(moves->len, MOVES_BEFORE_RESET));
    g_autoptr(GPtrArray) scripts = scripts_new();
    for (guint i = 0; i < resets->len && 2 * moves->len < steps->list->high; i++) {
        Picks *script = g_array_append_vals(g_array_copy(moves), &PICK(resets, i), 1);
        g_ptr_array_add(scripts, g_array_append_vals(script, moves->data, moves->len));
    }
    g_ptr_array_extend_and_steal(walks, steps_transcribe(steps, scripts));
}

static Gist key_of(const Dialogue *dialogue, const Exchange *exchange)
{
    bool is_dull = gists_have(dialogue->dull, exchange->step);
    return exchange->ending
               ?: gist_with(exchange->kind,
                            is_dull ? exchange->step % DULL_STEPS_COVERED : exchange->step);
}

static void show_cases(Dialogue *dialogue)
{
    Steps *steps = &dialogue->steps;
    g_autoptr(GPtrArray) inputs =
        model_inputs(steps->search->model, &(GPtrArray){(gpointer *)&steps->form, 1});
    g_autoptr(GPtrArray) scripts = scripts_new();
    for (guint i = 0; i < inputs->len; i++)
        g_ptr_array_add(scripts, steps_script(inputs->pdata[i]));
    g_autoptr(GPtrArray) transcripts = steps_transcribe(steps, scripts);
    FOR_EACH (const GArray *, transcript, transcripts) {
        for (guint j = 0; j < transcript->len; j++)
            gists_add(dialogue->shown, key_of(dialogue, EXCHANGE(transcript, j)));
    }
}

// Of its first `count` steps, those that show something new, which goes into `fresh`, and those
// that lead to them.
static Picks *news_in(const Dialogue *dialogue, const GArray *walk, size_t count, GHashTable *fresh)
{
    Picks *piece = picks_new();
    guint needed = 0;
    for (const Exchange *each = EXCHANGE(walk, 0); each < EXCHANGE(walk, count); each++) {
        Gist key = key_of(dialogue, each);
        bool is_new = !gists_have(dialogue->shown, key) && gists_add(fresh, key);
        if (is_new || !steps_is_idle(&dialogue->steps, each))
            picks_add(piece, each->step);
        needed = is_new ? piece->len : needed;
    }
    return g_array_set_size(piece, needed);
}

// The piece of a walk that shows the most for its length, which then counts as shown; or NULL.
static Picks *take_best_piece(Dialogue *dialogue, bool is_ending)
{
    const GArray *best = NULL;
    size_t best_count = 0;
    double most = 0;
    FOR_EACH (const GArray *, walk, dialogue->walks) {
        if (is_ending &&
            (!ends(walk) || gists_have(dialogue->shown, EXCHANGE(walk, walk->len - 1)->ending)))
            continue;
        size_t count = is_ending
                           ? walk->len
                           : MIN(before_dead_end(&dialogue->steps, walk), walk->len - ends(walk));
        g_autoptr(GHashTable) fresh = g_hash_table_new(NULL, NULL);
        g_autoptr(Picks) piece = news_in(dialogue, walk, count, fresh);
        double gain = g_hash_table_size(fresh) / (double)(STEPS_PER_CASE + piece->len);
        best = gain > most ? walk : best;
        best_count = gain > most ? count : best_count;
        most = MAX(most, gain);
    }
    return best ? news_in(dialogue, best, best_count, dialogue->shown) : NULL;
}

// Puts `piece` after the last of `scripts` and a reset, if there is one and room for it.
static void join(const Steps *steps, GPtrArray *scripts, const Picks *piece, int64_t room)
{
    const Picks *resets = steps->search->resets;
    Picks *last = scripts->len ? scripts->pdata[scripts->len - 1] : NULL;
    if (last && resets->len && last->len + piece->len < MIN(room, steps->list->high))
        picks_add(last, PICK(resets, 0));
    else
        g_ptr_array_add(scripts, last = picks_new());
    g_array_append_vals(last, piece->data, piece->len);
}

// One with a purpose is left out unless it is fair.
static void add_input(const Steps *steps, const Picks *script, const char *purpose,
                      GPtrArray *inputs)
{
    g_autoptr(Input) input = steps_input(steps->form, script);
    if (!input || input->stretch ||
        (purpose && !(search_goes_on(steps->search) && answer_is_fair(steps->search, input))))
        return;
    input->purpose = g_strdup(purpose);
    g_ptr_array_add(inputs, g_steal_pointer(&input));
}

static void add_cases(Dialogue *dialogue, GPtrArray *inputs)
{
    for (size_t i = 0; i < MAX_ENDINGS; i++) {
        g_autoptr(Picks) piece = take_best_piece(dialogue, true);
        if (piece)
            add_input(&dialogue->steps, piece, "a run to an ending that no other case reaches",
                      inputs);
    }
    g_autoptr(GPtrArray) scripts = scripts_new();
    for (Picks *piece; scripts->len <= MAX_STEP_CASES && (piece = take_best_piece(dialogue, false));
         g_array_unref(piece))
        join(&dialogue->steps, scripts, piece, STEPS_PER_CASE);
    for (guint i = 0; i < MIN(scripts->len, MAX_STEP_CASES); i++)
        add_input(&dialogue->steps, scripts->pdata[i], "steps and replies that no other case has",
                  inputs);
}

// The walks, joined as far as resets allow; and between them the sweeps.
static void add_walks_and_sweeps(const Steps *steps, const GPtrArray *walks, GPtrArray *inputs)
{
    g_autoptr(GPtrArray) scripts = scripts_new();
    for (guint i = 0; i < walks->len; i++) {
        const GArray *walk = walks->pdata[i];
        g_autoptr(Picks) piece = picks_new();
        for (size_t j = 0, count = ends(walk) ? walk->len : before_dead_end(steps, walk); j < count;
             j++)
            picks_add(piece, EXCHANGE(walk, j)->step);
        // Nothing can follow an ending.
        join(steps, scripts, piece, i > 0 && ends(walks->pdata[i - 1]) ? 0 : SHAPE_MAX_LENGTH);
    }
    const Picks *deck = steps->dull;
    for (size_t i = 0, dealt = 0; walks->len > 0 && i < SWEEPS_PER_EFFORT * steps->search->effort;
         i++) {
        if (i < scripts->len)
            add_input(steps, scripts->pdata[i], NULL, inputs);
        // Every third walk has set out from the start, and those differ most.
        const GArray *walk = walks->pdata[3 * i % walks->len];
        g_autoptr(Picks) sweep = moves_of(steps, walk, before_dead_end(steps, walk));
        g_array_set_size(sweep, search_below(steps->search, sweep->len + 1));
        for (size_t j = 0; j < deck->len && sweep->len < steps->list->high; j++)
            picks_add(sweep, PICK(deck, dealt++ % deck->len));
        if (deck->len > 0)
            add_input(steps, sweep, NULL, inputs);
    }
}

void dialogue_add_inputs(Search *search, const Shape *form, GPtrArray *inputs)
{
    g_autoptr(GPtrArray) walks = scripts_new();
    g_autoptr(GHashTable) dull = g_hash_table_new(NULL, NULL), shown = g_hash_table_new(NULL, NULL);
    Dialogue dialogue = {steps_survey(search, form), walks, dull, shown};
    Steps *steps = &dialogue.steps;
    for (guint i = 0; i < steps->dull->len; i++)
        gists_add(dull, PICK(steps->dull, i));
    take_walks(steps, walks);
    bool has_reply = false;
    for (guint i = 0; i < walks->len; i++)
        has_reply |= ((const GArray *)walks->pdata[i])->len > 0;
    if (!has_reply)
        return;
    walk_through_resets(steps, walks);
    show_cases(&dialogue);
    add_cases(&dialogue, inputs);
    add_input(steps, &(Picks){NULL, 0}, NULL, inputs);
    add_walks_and_sweeps(steps, walks, inputs);
}

Input *dialogue_join(const Search *search, const Input *first, const Input *second)
{
    if (!first->form->is_dialogue || first->form != second->form)
        return NULL;
    g_autoptr(Picks) script = steps_script(first), rest = steps_script(second);
    g_array_append_vals(script, search->resets->data, MIN(search->resets->len, 1));
    g_array_append_vals(script, rest->data, rest->len);
    return script->len <= STEPS_PER_CASE ? steps_input(first->form, script) : NULL;
}
