#include "author/hunt/probes.h"

#include "author/hunt/novelty.h"
#include "author/hunt/shape.h"

// One unit of effort is one job of each kind.
#define WALKS_PER_JOB 50
#define PLAIN_STEPS_PER_JOB 1000 // kept even if they show nothing new
#define MAX_WALKS_KEPT_PER_JOB 25
#define CLIMB_RUNS_PER_JOB 120
#define SWEEP_STEPS_PER_JOB 9500
#define CHOSEN_STATES_PER_JOB 2 // they get up to half of those steps
#define MAX_SWEEPS_PER_JOB 8    // of the whole list of dull steps

// It bounds the memory that one round's scripts take.
#define MAX_ROUND_EFFORT 10

#define LEGS_PER_WALK 3
#define SHORT_WALK_STEPS 32
#define MAX_CLIMB_STEPS 100
#define DULL_STEPS_PER_STATE 140
#define STATES_PER_START 2
#define MIN_STEPS_TO_STATE 10
#define MAX_STEPS_TO_STATE 32
#define SHARE_OF_TIME 0.25

// The probes, each with its Origin; and the shapes of new replies.
#define PROBE_VARIANT "(au" OUTCOME_VARIANT "u)"
#define PROBE_FORMAT "(@au@" OUTCOME_VARIANT "u)"
#define HAUL_VARIANT "(a" PROBE_VARIANT "at)"

typedef enum {
    ORIGIN_PLAIN,
    ORIGIN_NOVEL_WALK,
    ORIGIN_CLIMB,
} Origin;

struct ProbeMaker {
    Search *search;
    const Survey *survey;
    Novelty *novelty;
    GPtrArray *climbs; // of Script: the ends of all climbs so far
    GPtrArray *states; // of Script: the ways to the states that sweeps are to start from
    size_t effort, spent;
    bool has_scripts; // the reference has coped with some
};

// One job.
typedef struct {
    Search *search;
    const ProbeMaker *maker;
    size_t unit; // of effort, counted over all rounds
    Novelty *novelty;
    GRand *random;
    size_t max_length; // of the next script: near what the reference has lately coped with
    GVariantBuilder probes, replies;
} Trip;

static size_t below(Trip *trip, size_t limit)
{
    return g_rand_int(trip->random) % limit;
}

static void shuffle(Trip *trip, Script *steps)
{
    guint32 *step = (guint32 *)steps->data;
    for (size_t left = steps->len; left > 1; left--) {
        size_t other = below(trip, left);
        guint32 last = step[left - 1];
        step[left - 1] = step[other];
        step[other] = last;
    }
}

static guint32 pick(Trip *trip, const Script *steps)
{
    return script_at(steps, below(trip, steps->len));
}

static void leave_out(Script *steps, const Script *unwanted)
{
    g_autoptr(GHashTable) set = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < unwanted->len; i++)
        g_hash_table_add(set, GUINT_TO_POINTER(script_at(unwanted, i)));
    for (guint i = steps->len; i-- > 0 && steps->len > 1;)
        if (g_hash_table_contains(set, GUINT_TO_POINTER(script_at(steps, i))))
            g_array_remove_index_fast(steps, i);
}

static void add_random(Trip *trip, Script *script, const Script *steps, size_t count)
{
    while (count-- > 0 && script->len < trip->search->steps->max_length)
        script_add(script, pick(trip, steps));
}

// Most legs do without resets. Some also do without one kind of step, which may be what holds the
// others back, as "pop" does "push".
static void add_leg(Trip *trip, Script *script, size_t length)
{
    const Survey *survey = trip->maker->survey;
    g_autoptr(Script) steps = script_copy(below(trip, 8) > 0 ? survey->onward : survey->lively);
    if (survey->groups->len > 1 && below(trip, 4) == 0)
        leave_out(steps, survey->groups->pdata[below(trip, survey->groups->len)]);
    add_random(trip, script, steps, length);
}

static void start_over(Trip *trip, Script *script)
{
    if (trip->maker->survey->resets->len > 0 && script->len > 0)
        script_add(script, pick(trip, trip->maker->survey->resets));
}

// Nothing, or the way to a rare state: the latest one, or any.
static Script *choose_start(Trip *trip)
{
    const GPtrArray *climbs = trip->maker->climbs;
    size_t choice = below(trip, 4);
    if (climbs->len == 0 || choice > 1)
        return script_new();
    return script_copy(climbs->pdata[choice ? below(trip, climbs->len) : climbs->len - 1]);
}

// Halves `script` until the reference copes with it.
static Outcome *answer_to_start(Trip *trip, Script *script)
{
    g_array_set_size(script, (guint)MIN(script->len, trip->max_length));
    size_t tried = script->len;
    Outcome *answer = NULL;
    while (script->len > 0 && search_goes_on(trip->search) &&
           !(answer = search_answer(trip->search, script, PATIENCE_SHORT)))
        g_array_set_size(script, script->len / 2);
    size_t coped = script->len < tried ? script->len : trip->max_length;
    trip->max_length = MIN(MAX(2 * coped, SHORT_WALK_STEPS), trip->search->steps->max_length);
    return answer;
}

static void keep(Trip *trip, const Script *script, const Outcome *answer, Origin origin)
{
    g_variant_builder_add(&trip->probes, PROBE_FORMAT, script_to_variant(script),
                          outcome_to_variant(answer), origin);
}

static Script *write_walk(Trip *trip, bool is_short)
{
    Script *script = choose_start(trip);
    size_t leg_steps = trip->search->steps->max_length / LEGS_PER_WALK;
    add_leg(trip, script, 1 + below(trip, is_short ? SHORT_WALK_STEPS : leg_steps));
    for (size_t leg = 1; !is_short && leg < LEGS_PER_WALK; leg++) {
        start_over(trip, script);
        add_leg(trip, script, leg_steps);
    }
    return script;
}

static void walk(Trip *trip)
{
    // With no dull steps to sweep, the submissions have that much more time for walks.
    size_t plain_steps =
        PLAIN_STEPS_PER_JOB + (trip->maker->survey->dull->len ? 0 : SWEEP_STEPS_PER_JOB);
    size_t kept = 0, kept_steps = 0;
    for (size_t i = 0; i < WALKS_PER_JOB && kept < MAX_WALKS_KEPT_PER_JOB; i++) {
        g_autoptr(Script) script = write_walk(trip, i % 8 == 0);
        g_autoptr(Outcome) answer = answer_to_start(trip, script);
        bool is_novel = answer && novelty_of_output(trip->novelty, slice_of_bytes(answer->output));
        if (is_novel || (answer && kept_steps < plain_steps)) {
            keep(trip, script, answer, is_novel ? ORIGIN_NOVEL_WALK : ORIGIN_PLAIN);
            kept++;
            kept_steps += script->len;
        }
    }
}

static Slice output_of(const Outcome *answer)
{
    return slice_of_bytes(answer ? answer->output : NULL);
}

// Tries each lively step after `script`, depth first, and keeps the scripts that lead no further.
static void climb_from(Trip *trip, Script *script, const Outcome *answer, size_t *runs_left)
{
    g_autoptr(Script) steps = script_copy(trip->maker->survey->lively);
    shuffle(trip, steps);
    bool may_grow = script->len < MIN(MAX_CLIMB_STEPS, trip->search->steps->max_length);
    bool grew = false;
    for (size_t i = 0; may_grow && i < steps->len && *runs_left && search_goes_on(trip->search);
         i++) {
        --*runs_left;
        script_add(script, script_at(steps, i));
        g_autoptr(Outcome) next = search_answer(trip->search, script, PATIENCE_SHORT);
        Slice reply = reply_between(output_of(answer), output_of(next));
        uint64_t shape = shape_add(SHAPE_EMPTY, reply, SHAPE_EXACT);
        if (next && novelty_of_reply(trip->novelty, shape)) {
            g_variant_builder_add(&trip->replies, "t", shape);
            climb_from(trip, script, next, runs_left);
            grew = true;
        }
        g_array_set_size(script, script->len - 1);
    }
    if (!grew && answer && script->len > 0)
        keep(trip, script, answer, ORIGIN_CLIMB);
}

static void climb(Trip *trip)
{
    g_autoptr(Script) script = choose_start(trip);
    g_autoptr(Outcome) answer = search_answer(trip->search, script, PATIENCE_SHORT);
    size_t runs_left = CLIMB_RUNS_PER_JOB;
    climb_from(trip, script, answer, &runs_left);
}

// Takes `script`.
static void keep_sweep(Trip *trip, Script *script)
{
    g_autoptr(Outcome) answer = answer_to_start(trip, script);
    if (answer)
        keep(trip, script, answer, ORIGIN_PLAIN);
    g_array_unref(script);
}

// Returns how many dull steps it typed.
static size_t sweep_state(Trip *trip, const Script *path)
{
    size_t max_length = trip->search->steps->max_length;
    if (path->len > max_length / 2)
        return 0;
    g_autoptr(Script) deck = script_copy(trip->maker->survey->dull);
    shuffle(trip, deck);
    size_t total = MIN(deck->len, SWEEP_STEPS_PER_JOB / 2 / CHOSEN_STATES_PER_JOB);
    for (size_t dealt = 0; dealt < total && search_goes_on(trip->search);) {
        Script *script = script_copy(path);
        while (dealt < total && script->len < max_length)
            script_add(script, script_at(deck, dealt++));
        keep_sweep(trip, script);
    }
    return total;
}

static void sweep(Trip *trip)
{
    const Survey *survey = trip->maker->survey;
    const GPtrArray *states = trip->maker->states;
    size_t steps_left = SWEEP_STEPS_PER_JOB, first = trip->unit * CHOSEN_STATES_PER_JOB;
    for (size_t i = first; i < MIN(first + CHOSEN_STATES_PER_JOB, states->len); i++)
        steps_left -= sweep_state(trip, states->pdata[i]);

    // A slip is the likeliest to be taken for a lively step, and so is typed twice as often.
    g_autoptr(Script) deck = script_copy(survey->dull);
    script_add_all(deck, survey->slips);
    shuffle(trip, deck);
    if (deck->len == 0)
        return;
    size_t max_length = trip->search->steps->max_length;
    size_t per_state = MIN(DULL_STEPS_PER_STATE, max_length / 2);
    size_t total = MIN(steps_left, MAX_SWEEPS_PER_JOB * deck->len);
    for (size_t dealt = 0; dealt < total && search_goes_on(trip->search);) {
        Script *script = script_new();
        for (size_t state = 0; script->len + per_state < max_length; state++) {
            if (state % STATES_PER_START == 0)
                start_over(trip, script);
            add_random(trip, script, survey->onward,
                       g_rand_int_range(trip->random, MIN_STEPS_TO_STATE, MAX_STEPS_TO_STATE));
            for (size_t i = 0; i < per_state; i++)
                script_add(script, script_at(deck, dealt++ % deck->len));
        }
        keep_sweep(trip, script);
    }
}

static void (*const trip_kinds[])(Trip *) = {walk, climb, sweep};

static GVariant *probe_maker_job(Search *search, const void *state, size_t index)
{
    const ProbeMaker *maker = state;
    size_t number = maker->spent * G_N_ELEMENTS(trip_kinds) + index;
    guint32 seeds[] = {search->seed, (guint32)number};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
    g_autoptr(Novelty) novelty = novelty_new(maker->novelty);
    Trip trip = {.search = search,
                 .maker = maker,
                 .unit = number / G_N_ELEMENTS(trip_kinds),
                 .novelty = novelty,
                 .random = random,
                 .max_length = search->steps->max_length};
    g_variant_builder_init(&trip.probes, G_VARIANT_TYPE("a" PROBE_VARIANT));
    g_variant_builder_init(&trip.replies, G_VARIANT_TYPE("at"));
    trip_kinds[index % G_N_ELEMENTS(trip_kinds)](&trip);
    return g_variant_new(HAUL_VARIANT, &trip.probes, &trip.replies);
}

static void probe_free(gpointer data)
{
    Probe *probe = data;
    g_array_unref(probe->script);
    g_clear_pointer(&probe->answer, outcome_free);
    g_free(probe);
}

GPtrArray *probes_new(void)
{
    return g_ptr_array_new_with_free_func(probe_free);
}

void probes_add(GPtrArray *probes, Script *script, Outcome *answer, bool is_novel)
{
    Probe *probe = g_new(Probe, 1);
    *probe = (Probe){script, answer, is_novel};
    g_ptr_array_add(probes, probe);
}

static void take_haul(ProbeMaker *maker, GVariant *haul, GPtrArray *probes)
{
    g_autoptr(GVariantIter) each_probe = NULL, each_reply = NULL;
    g_variant_get(haul, HAUL_VARIANT, &each_probe, &each_reply);
    for (uint64_t reply; g_variant_iter_next(each_reply, "t", &reply);)
        novelty_of_reply(maker->novelty, reply);

    GVariant *steps, *outcome;
    Origin origin;
    while (g_variant_iter_loop(each_probe, PROBE_FORMAT, &steps, &outcome, &origin)) {
        Outcome *answer = outcome_from_variant(outcome);
        bool is_novel = novelty_of_output(maker->novelty, slice_of_bytes(answer->output));
        probes_add(probes, script_from_variant(steps), answer,
                   origin == ORIGIN_CLIMB || (origin == ORIGIN_NOVEL_WALK && is_novel));
        maker->has_scripts = true;
        if (origin == ORIGIN_CLIMB)
            g_ptr_array_add(maker->climbs, script_from_variant(steps));
    }
}

static int compare_lengths(gconstpointer left, gconstpointer right)
{
    const Probe *a = *(Probe *const *)left, *b = *(Probe *const *)right;
    return (int)a->script->len - (int)b->script->len;
}

GPtrArray *probe_maker_round(ProbeMaker *maker)
{
    Search *search = maker->search;
    if (maker->spent == maker->effort && !maker->has_scripts && !search->cut_short &&
        !search->error)
        fail(&search->error, FAULT_CALLER,
             "%s: the reference crashes, is slow or exits with an error on every input that was "
             "tried; correct `explore`",
             search->grader->suite->path);
    if (maker->spent == maker->effort || !search_goes_on(search))
        return NULL;

    GPtrArray *probes = probes_new();
    if (maker->spent == 0) {
        Script *nothing = script_new();
        probes_add(probes, nothing, search_answer(search, nothing, PATIENCE_SHORT), false);
    }
    size_t effort = MIN(MIN(2 * maker->spent + 1, MAX_ROUND_EFFORT), maker->effort - maker->spent);
    size_t jobs = effort * G_N_ELEMENTS(trip_kinds);
    g_autoptr(GPtrArray) hauls =
        search_map(search, (Jobs){"Writing scripts", jobs, probe_maker_job, maker, SHARE_OF_TIME});
    maker->spent += effort;
    for (guint i = 0; i < hauls->len; i++)
        take_haul(maker, hauls->pdata[i], probes);
    g_ptr_array_sort(probes, compare_lengths);
    return probes;
}

size_t probe_maker_spent(const ProbeMaker *maker)
{
    return maker->spent;
}

ProbeMaker *probe_maker_new(Search *search, const Survey *survey, const Atlas *atlas, size_t effort)
{
    size_t states = survey->dull->len ? CHOSEN_STATES_PER_JOB * effort : 0;
    ProbeMaker *maker = g_new(ProbeMaker, 1);
    *maker = (ProbeMaker){search,
                          survey,
                          novelty_new(NULL),
                          scripts_new(),
                          states ? atlas_states(atlas, states) : scripts_new(),
                          .effort = effort};
    return maker;
}

void probe_maker_free(ProbeMaker *maker)
{
    novelty_free(maker->novelty);
    g_ptr_array_unref(maker->climbs);
    g_ptr_array_unref(maker->states);
    g_free(maker);
}
