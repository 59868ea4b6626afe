#include "author/hunt/grouping.h"

// Of other students' witnesses with one signature, a program is tried on only the shortest.
#define MAX_TRIED_PER_SIGNATURE 16

// A candidate that the program fails; and, if that is its own, the symptom.
#define SIGHTING_VARIANT "(um" SYMPTOM_VARIANT ")"

// One subject's best witness of one mistake.
typedef struct {
    const Subject *owner;
    const Witness *witness;
    // The first candidate with the same script and signature, which stands for all.
    guint first_twin;

    GPtrArray *failing; // of Subject, in the roster's order
    GVariant *symptom;  // on the owner's program; NULL if that no longer fails
    bool covered;       // a chosen candidate shows this mistake of the owner
} Candidate;

typedef struct {
    const GPtrArray *subjects;
    GArray *candidates; // of Candidate, shortest first
} Trials;

static Candidate *candidate_at(const Trials *trials, guint index)
{
    return &g_array_index(trials->candidates, Candidate, index);
}

static void candidate_clear(gpointer data)
{
    Candidate *candidate = data;
    g_ptr_array_unref(candidate->failing);
    g_clear_pointer(&candidate->symptom, g_variant_unref);
}

static int compare_candidates(gconstpointer left, gconstpointer right)
{
    const Witness *a = ((const Candidate *)left)->witness, *b = ((const Candidate *)right)->witness;
    int order = (int)a->script->len - (int)b->script->len;
    for (guint i = 0; order == 0 && i < a->script->len; i++)
        order = (int)script_at(a->script, i) - (int)script_at(b->script, i);
    return order ? order : (a->signature > b->signature) - (a->signature < b->signature);
}

static void line_up(Trials *trials)
{
    for (guint i = 0; i < trials->subjects->len; i++) {
        const Subject *subject = trials->subjects->pdata[i];
        for (guint j = 0; j < subject->witnesses->list->len; j++) {
            const Witness *witness = &g_array_index(subject->witnesses->list, Witness, j);
            if (!witnesses_is_best(subject->witnesses, witness))
                continue;
            Candidate candidate = {subject, witness, .failing = g_ptr_array_new()};
            g_array_append_val(trials->candidates, candidate);
        }
    }
    g_array_sort(trials->candidates, compare_candidates);
    for (guint i = 0; i < trials->candidates->len; i++) {
        Candidate *candidate = candidate_at(trials, i);
        bool is_twin = i > 0 && compare_candidates(candidate - 1, candidate) == 0;
        candidate->first_twin = is_twin ? candidate[-1].first_twin : i;
    }
}

static void try_candidate(Search *search, Program *program, const Subject *subject,
                          const Trials *trials, guint index, GVariantBuilder *sightings)
{
    const Candidate *candidate = candidate_at(trials, index);
    Signature wanted = candidate->witness->signature;
    g_autoptr(Signatures) unavoidable = signatures_new();
    for (guint i = 0; i < subject->witnesses->universal->len; i++)
        if (g_array_index(subject->witnesses->universal, Signature, i) != wanted)
            g_array_append_val(unavoidable,
                               g_array_index(subject->witnesses->universal, Signature, i));

    const Script *script = candidate->witness->script;
    g_autoptr(Outcome) answer = search_answer(search, script, PATIENCE_FULL);
    g_auto(Symptom) symptom = symptom_of(search, program, script, answer, PATIENCE_FULL,
                                         (Overlooking){unavoidable, true});
    bool own = candidate->owner == subject;
    if (symptom.signature == wanted)
        g_variant_builder_add(sightings, "(um@" SYMPTOM_VARIANT ")", index,
                              own ? symptom_to_variant(&symptom) : NULL);
}

static GVariant *trials_job(Search *search, const void *state, size_t index)
{
    const Trials *trials = state;
    const Subject *subject = trials->subjects->pdata[index];
    GVariantBuilder sightings;
    g_variant_builder_init(&sightings, G_VARIANT_TYPE("a" SIGHTING_VARIANT));
    const GArray *witnesses = subject->witnesses->list;
    g_autoptr(Program) program = witnesses->len ? subject_open_program(search, subject) : NULL;

    g_autoptr(Signatures) done = signatures_new();
    for (guint i = 0; program && i < witnesses->len; i++) {
        Signature signature = g_array_index(witnesses, Witness, i).signature;
        if (signatures_have(done, signature))
            continue;
        g_array_append_val(done, signature);
        for (guint j = 0, others = 0; j < trials->candidates->len; j++) {
            const Candidate *candidate = candidate_at(trials, j);
            if (candidate->witness->signature == signature &&
                (candidate->owner == subject ||
                 (candidate->first_twin == j && others++ < MAX_TRIED_PER_SIGNATURE)))
                try_candidate(search, program, subject, trials, j, &sightings);
        }
    }
    return g_variant_builder_end(&sightings);
}

static void note_sightings(const Trials *trials, const Subject *subject, GVariant *sightings)
{
    for (size_t i = 0; i < g_variant_n_children(sightings); i++) {
        guint32 index;
        g_autoptr(GVariant) symptom = NULL;
        g_variant_get_child(sightings, i, "(um@" SYMPTOM_VARIANT ")", &index, &symptom);
        Candidate *candidate = candidate_at(trials, index);
        Candidate *first = candidate_at(trials, candidate->first_twin);
        if (!g_ptr_array_find(first->failing, subject, NULL))
            g_ptr_array_add(first->failing, (gpointer)subject);
        if (!first->symptom)
            first->symptom = g_steal_pointer(&symptom);
    }
}

static bool covers(const Candidate *chosen, const Candidate *other)
{
    // A mutant has just one.
    bool is_same_mistake =
        other->owner->mutation ||
        witnesses_same_mistake(other->owner->witnesses, other->witness, chosen->witness);
    return !other->covered && is_same_mistake &&
           g_ptr_array_find(chosen->failing, other->owner, NULL);
}

// The candidate that shows the most mistakes not yet shown, or NULL once there are none.
static Candidate *choose_next(const Trials *trials)
{
    Candidate *best = NULL;
    size_t most = 0;
    for (guint i = 0; i < trials->candidates->len; i++) {
        Candidate *candidate = candidate_at(trials, i);
        size_t count = 0;
        bool may_win = candidate->symptom && candidate->failing->len > most;
        for (guint j = 0; may_win && j < trials->candidates->len; j++)
            count += covers(candidate, candidate_at(trials, j));
        if (count > most) {
            most = count;
            best = candidate;
        }
    }
    return best;
}

static Example *take_example(Search *search, const Trials *trials, const Candidate *chosen)
{
    g_auto(Symptom) symptom = symptom_from_variant(chosen->symptom);
    Example *example = example_new(search, chosen->witness->script, &symptom);
    g_ptr_array_extend(example->subjects, chosen->failing, NULL, NULL);
    for (guint i = 0; i < trials->candidates->len; i++) {
        Candidate *other = candidate_at(trials, i);
        if (other->covered && other->owner->mutation)
            g_ptr_array_remove(example->subjects, (gpointer)other->owner);
        if (!covers(chosen, other))
            continue;
        other->covered = true;
        example->is_widespread |= witnesses_is_widespread(other->owner->witnesses, other->witness);
    }
    return example;
}

static int compare_spread(gconstpointer left, gconstpointer right)
{
    const Example *a = *(Example *const *)left, *b = *(Example *const *)right;
    return (int)b->subjects->len - (int)a->subjects->len;
}

GPtrArray *grouping_examples(Search *search, const GPtrArray *subjects)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, candidate_clear);
    Trials trials = {subjects, candidates};
    line_up(&trials);

    Jobs jobs = {"Grouping", subjects->len, trials_job, &trials, 1};
    g_autoptr(GPtrArray) sightings = search_map(search, jobs);
    for (guint i = 0; i < sightings->len; i++)
        note_sightings(&trials, subjects->pdata[i], sightings->pdata[i]);
    GPtrArray *examples = g_ptr_array_new_with_free_func((GDestroyNotify)example_free);
    for (const Candidate *chosen; (chosen = choose_next(&trials));)
        g_ptr_array_add(examples, take_example(search, &trials, chosen));
    g_ptr_array_sort(examples, compare_spread);
    return examples;
}
