#include "author/hunt/cover.h"

#include "author/hunt/coverage.h"

#define MAX_STEP_CASES 6
#define MAX_ENDINGS 8
#define STEPS_PER_CASE 200 // unless one leg is longer
#define MAX_PRELUDE_STEPS 24

#define ABOUT_STEPS "Steps and replies that no other case has"
#define ABOUT_ENDING "A run to an ending that no other case reaches in this way"
#define ABOUT_SLIPS "Steps that get the commonest reply"

typedef struct {
    const Atlas *atlas;
    Search *search;
    const Survey *survey;
    Coverage *coverage;
    GPtrArray *proposals;
    size_t resets_typed; // so that each reset has its turn
} Cover;

static const Leg *leg_at(const Cover *cover, size_t index)
{
    return &g_array_index(cover->atlas->legs, Leg, index);
}

static void add_reset(Cover *cover, Script *script)
{
    const Script *resets = cover->survey->resets;
    if (resets->len > 0)
        script_add(script, script_at(resets, cover->resets_typed++ % resets->len));
}

typedef struct {
    bool enters_dead_ends;
    uint64_t least_gain; // for which a step is typed
} Reach;

static size_t count_in_reach(const Cover *cover, const Leg *leg, Reach reach)
{
    return reach.enters_dead_ends ? leg->count - leg->ends
                                  : atlas_before_dead_end(cover->atlas, leg);
}

// `gains` holds the most that each leg may still add. NULL once none adds enough.
static const Leg *choose_leg(const Cover *cover, Reach reach, uint64_t *gains)
{
    const Leg *best = NULL;
    uint64_t most = reach.least_gain - 1;
    for (guint i = 0; i < cover->atlas->legs->len; i++) {
        const Leg *leg = leg_at(cover, i);
        if (gains[i] > most)
            gains[i] =
                coverage_gain(cover->coverage, leg->exchanges, count_in_reach(cover, leg, reach));
        if (gains[i] > most) {
            most = gains[i];
            best = leg;
        }
    }
    return best;
}

// The steps that show something new, and those that lead to them. `moves` says if any does lead.
static Script *take_from_leg(Cover *cover, const Leg *leg, Reach reach, bool *moves)
{
    Script *script = script_new();
    size_t needed = 0, first_move = SIZE_MAX;
    for (size_t i = 0, count = count_in_reach(cover, leg, reach); i < count; i++) {
        const Exchange *exchange = &leg->exchanges[i];
        bool is_idle = atlas_is_idle(cover->atlas, exchange);
        bool is_new = coverage_show(cover->coverage, exchange) >= reach.least_gain;
        first_move = is_idle ? first_move : MIN(first_move, script->len);
        if (is_new || !is_idle)
            script_add(script, exchange->step);
        needed = is_new ? script->len : needed;
    }
    *moves = first_move < needed;
    return g_array_set_size(script, (guint)needed);
}

static bool reference_copes(const Cover *cover, const Script *script)
{
    g_autoptr(GBytes) output = search_output(cover->search, script);
    return output != NULL;
}

// Legs share a case if a reset can part them, or if the earlier ones have changed nothing.
static void add_to_cases(Cover *cover, GPtrArray *scripts, bool *last_moved, Script *piece)
{
    Script *last = scripts->len ? scripts->pdata[scripts->len - 1] : NULL;
    if (last && (!*last_moved || cover->survey->resets->len > 0) &&
        last->len + 1 + piece->len <= MIN(STEPS_PER_CASE, cover->search->steps->max_length)) {
        guint before = last->len;
        if (*last_moved)
            add_reset(cover, last);
        script_add_all(last, piece);
        if (reference_copes(cover, last))
            return;
        g_array_set_size(last, before);
    }
    g_ptr_array_add(scripts, script_copy(piece));
}

// False if it takes more cases than it may have.
static bool cover_steps(Cover *cover)
{
    static const Reach reaches[] = {{false, GAIN_REFUSAL}, {true, GAIN_ACCEPTANCE}};
    g_autoptr(GPtrArray) scripts = scripts_new();
    g_autofree uint64_t *gains = g_new(uint64_t, cover->atlas->legs->len);
    bool last_moved = false;
    for (size_t i = 0; i < G_N_ELEMENTS(reaches); i++) {
        for (guint j = 0; j < cover->atlas->legs->len; j++)
            gains[j] = UINT64_MAX;
        for (const Leg *leg;
             scripts->len <= MAX_STEP_CASES && (leg = choose_leg(cover, reaches[i], gains));) {
            bool moves;
            g_autoptr(Script) piece = take_from_leg(cover, leg, reaches[i], &moves);
            if (piece->len == 0)
                gains[leg - leg_at(cover, 0)] = 0;
            else
                add_to_cases(cover, scripts, &last_moved, piece);
            last_moved = piece->len ? moves : last_moved;
        }
    }
    for (guint i = 0; i < MIN(scripts->len, MAX_STEP_CASES); i++)
        proposals_add(cover->proposals, cover->search, scripts->pdata[i], ABOUT_STEPS);
    return scripts->len <= MAX_STEP_CASES;
}

// The steps that change something, with one refusal of each kind among them.
static Script *retrace(const Cover *cover, const Leg *leg, size_t count)
{
    Script *script = script_new();
    g_autoptr(GHashTable) kinds = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++)
        if (!atlas_is_idle(cover->atlas, &leg->exchanges[i]) ||
            g_hash_table_add(kinds, GSIZE_TO_POINTER(leg->exchanges[i].kind)))
            script_add(script, leg->exchanges[i].step);
    return script;
}

// Some way into a leg, short of its dead end, in at most `room` steps.
static Script *write_prelude(const Cover *cover, size_t turn, size_t room)
{
    const Leg *leg = leg_at(cover, turn % cover->atlas->legs->len);
    Script *script = retrace(cover, leg, atlas_before_dead_end(cover->atlas, leg));
    return g_array_set_size(script, (guint)MIN(script->len, MIN(room, MAX_PRELUDE_STEPS)));
}

// Where every case must have an ending, these are the only cases, and so all their steps count.
static size_t first_that_counts(const Cover *cover, const Leg *leg)
{
    return cover->search->must_end ? 0 : leg->count - 1;
}

// Of equal gains, that of a leg with a refusal in it wins.
static const Leg *choose_ending(const Cover *cover)
{
    const Leg *best = NULL;
    uint64_t most = GAIN_ACCEPTANCE - 1;
    for (guint i = 0; i < cover->atlas->legs->len; i++) {
        const Leg *leg = leg_at(cover, i);
        const Exchange *last = &leg->exchanges[leg->count - 1];
        if (!leg->ends)
            continue;
        g_autoptr(Script) path = atlas_path(cover->atlas, leg, leg->count);
        size_t first = first_that_counts(cover, leg);
        uint64_t gain = coverage_gain(cover->coverage, leg->exchanges + first, leg->count - first) +
                        coverage_ending_gain(cover->coverage, last) + (path->len < leg->count);
        if (gain > most) {
            most = gain;
            best = leg;
        }
    }
    return best;
}

static bool cover_endings(Cover *cover)
{
    for (size_t count = coverage_endings(cover->coverage);; count++) {
        const Leg *leg = choose_ending(cover);
        if (!leg || count >= MAX_ENDINGS)
            return !leg;
        for (size_t i = first_that_counts(cover, leg); i < leg->count; i++)
            coverage_show(cover->coverage, &leg->exchanges[i]);
        coverage_show_ending(cover->coverage, &leg->exchanges[leg->count - 1]);

        g_autoptr(Script) run = retrace(cover, leg, leg->count);
        size_t room = cover->search->steps->max_length - run->len;
        g_autoptr(Script) script = script_new();
        if (cover->survey->resets->len > 0 && room > 1) {
            g_autoptr(Script) prelude = write_prelude(cover, count, room - 1);
            script_add_all(script, prelude);
            add_reset(cover, script);
        }
        script_add_all(script, run);
        proposals_add(cover->proposals, cover->search, script, ABOUT_ENDING);
    }
}

// The slips and then the other dull steps, each list thinned out evenly to fit into `room`.
static Script *choose_slips(const Cover *cover, size_t room)
{
    Script *chosen = script_new();
    const Script *lists[] = {cover->survey->slips, cover->survey->dull};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        size_t count = MIN(room - chosen->len, lists[i]->len);
        for (size_t j = 0; j < count; j++) {
            guint32 step = script_at(lists[i], j * lists[i]->len / count);
            if (!script_has(chosen, step))
                script_add(chosen, step);
        }
    }
    return chosen;
}

// One case, in which they are dealt out along a leg. A suite that has half of them needs none.
static void cover_slips(Cover *cover)
{
    size_t max_length = cover->search->steps->max_length;
    size_t path_room = MIN(MAX_PRELUDE_STEPS, max_length / 4);
    g_autoptr(Script) slips = choose_slips(cover, max_length - path_room);
    size_t wanted = slips->len;
    for (guint i = slips->len; i-- > 0;)
        if (coverage_has_typed(cover->coverage, script_at(slips, i)))
            g_array_remove_index(slips, i);
    if (slips->len <= wanted / 2)
        return;

    const Leg *leg = leg_at(cover, 0);
    g_autoptr(Script) path =
        atlas_path(cover->atlas, leg, atlas_before_dead_end(cover->atlas, leg));
    size_t states = MIN(path->len, path_room) + 1;
    g_autoptr(Script) script = script_new();
    for (size_t state = 0; state < states; state++) {
        if (state > 0)
            script_add(script, script_at(path, state - 1));
        for (size_t i = state; i < slips->len; i += states)
            script_add(script, script_at(slips, i));
    }
    while (script->len > 1 && !reference_copes(cover, script))
        g_array_set_size(script, script->len / 2);
    proposals_add(cover->proposals, cover->search, script, ABOUT_SLIPS);
}

// Legs hold no reset, so one that has not yet parted two legs needs a case of its own.
static void cover_resets(Cover *cover)
{
    const Script *resets = cover->survey->resets;
    size_t max_length = cover->search->steps->max_length;
    g_autoptr(Script) script = script_new();
    for (size_t i = cover->resets_typed; i < resets->len && script->len < max_length; i++) {
        if (coverage_has_typed(cover->coverage, script_at(resets, i)))
            continue;
        g_autoptr(Script) prelude = write_prelude(cover, i, max_length - script->len - 1);
        script_add_all(script, prelude);
        script_add(script, script_at(resets, i));
    }
    if (script->len > 0)
        proposals_add(cover->proposals, cover->search, script, ABOUT_STEPS);
}

void cover_propose(const Atlas *atlas, GPtrArray *proposals, GPtrArray *notes)
{
    if (atlas->legs->len == 0)
        return;
    g_autoptr(Coverage) coverage = coverage_new(atlas);
    Cover cover = {atlas, atlas->search, atlas->survey, coverage, proposals, 0};
    bool may_stop_anywhere = !atlas->search->must_end;
    bool has_all_steps = !may_stop_anywhere || cover_steps(&cover);
    bool has_all_endings = cover_endings(&cover);
    if (may_stop_anywhere) {
        cover_resets(&cover);
        cover_slips(&cover);
    }
    if (!has_all_steps)
        g_ptr_array_add(notes, g_strdup_printf("The reference has more steps and replies than %d "
                                               "cases hold. After --add, another hunt gives more.",
                                               MAX_STEP_CASES));
    if (!has_all_endings)
        g_ptr_array_add(
            notes, g_strdup_printf(
                       "Cases are written for at most %d runs to an ending, which leaves some out.",
                       MAX_ENDINGS));
}
