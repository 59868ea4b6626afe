#include "hunt/deviations.h"

#include "base/text.h"
#include "difference/describe.h"
#include "hunt/shape.h"

// Of other students' witnesses with one signature, a program is tried on only the shortest.
#define MAX_TRIED_PER_SIGNATURE 16
#define MAX_OUTPUT_BYTES_SHOWN 2000

// A candidate that the program fails; and, if that is its own, its verdict, outputs and reason.
#define SIGHTING_VARIANT "(uuayayms)"

// One student's best witness of one mistake.
typedef struct {
    const Subject *owner;
    const Witness *witness;
    guint
        first_twin; // the first candidate with the same script and signature, which stands for all

    GPtrArray *failing; // of Subject, in the roster's order
    GVariant *sighting; // on the owner's program; NULL if that no longer fails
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
    g_clear_pointer(&candidate->sighting, g_variant_unref);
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
    g_autoptr(GBytes) answer = search_answer(search, script, PATIENCE_FULL);
    g_auto(Symptom) symptom = symptom_of(search, program, script, answer, PATIENCE_FULL,
                                         (Overlooking){unavoidable, true});
    bool own = candidate->owner == subject;
    if (symptom.signature == wanted)
        g_variant_builder_add(sightings, "(uu@ay@ayms)", index, symptom.verdict,
                              bytes_to_variant(own ? symptom.expected : NULL),
                              bytes_to_variant(own ? symptom.actual : NULL), symptom.reason);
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
        g_autoptr(GVariant) sighting = g_variant_get_child_value(sightings, i);
        guint32 index;
        g_variant_get_child(sighting, 0, "u", &index);
        Candidate *candidate = candidate_at(trials, index);
        Candidate *first = candidate_at(trials, candidate->first_twin);
        if (!g_ptr_array_find(first->failing, subject, NULL))
            g_ptr_array_add(first->failing, (gpointer)subject);
        if (candidate->owner == subject && !first->sighting)
            first->sighting = g_steal_pointer(&sighting);
    }
}

static bool covers(const Candidate *chosen, const Candidate *other)
{
    return !other->covered &&
           witnesses_same_mistake(other->owner->witnesses, other->witness, chosen->witness) &&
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
        bool may_win = candidate->sighting && candidate->failing->len > most;
        for (guint j = 0; may_win && j < trials->candidates->len; j++)
            count += covers(candidate, candidate_at(trials, j));
        if (count > most) {
            most = count;
            best = candidate;
        }
    }
    for (guint j = 0; best && j < trials->candidates->len; j++)
        candidate_at(trials, j)->covered |= covers(best, candidate_at(trials, j));
    return best;
}

static Deviation *describe(const Steps *steps, const Candidate *candidate)
{
    Deviation *deviation = g_new0(Deviation, 1);
    deviation->input = steps_input(steps, candidate->witness->script);
    deviation->students = g_array_new(FALSE, FALSE, sizeof(FailingStudent));
    for (guint i = 0; i < candidate->failing->len; i++) {
        const Subject *subject = candidate->failing->pdata[i];
        g_array_append_vals(deviation->students,
                            &(FailingStudent){subject->student, subject->full_marks}, 1);
    }

    g_autoptr(GVariant) answer = NULL, output = NULL;
    g_variant_get(candidate->sighting, "(uu@ay@ayms)", NULL, &deviation->verdict, &answer, &output,
                  &deviation->diagnosis);
    g_autoptr(GBytes) expected_bytes = g_variant_get_data_as_bytes(answer);
    g_autoptr(GBytes) actual_bytes = g_variant_get_data_as_bytes(output);
    Slice expected = slice_of_bytes(expected_bytes), actual = slice_of_bytes(actual_bytes);
    if (!deviation->diagnosis)
        deviation->difference = difference_describe(steps->model.checks.compare, "stdout", expected,
                                                    actual, &deviation->diagnosis);
    if (deviation->difference) {
        expected = slice_of_string(deviation->difference->expected);
        actual = slice_of_string(deviation->difference->actual);
    }
    deviation->expected = text_from_bytes(expected, MAX_OUTPUT_BYTES_SHOWN);
    deviation->actual = text_from_bytes(actual, MAX_OUTPUT_BYTES_SHOWN);
    return deviation;
}

// A checker's reason, without what it quotes of the input and without numbers.
static uint64_t gist_of(const Deviation *deviation)
{
    static const char separators[] = " \t\n\"'`()[],.:;";
    Slice input = slice_of_bytes(deviation->input);
    g_autofree char *typed = g_strndup(input.data, input.length);
    g_auto(GStrv) typed_words = g_strsplit_set(typed, separators, -1);
    g_auto(GStrv) words = g_strsplit_set(deviation->diagnosis, separators, -1);
    uint64_t gist = SHAPE_EMPTY;
    for (char **word = words; *word; word++)
        if (!g_strv_contains((const char *const *)typed_words, *word))
            gist = shape_add(gist, slice_of_string(*word), SHAPE_WORDS);
    return gist;
}

static bool names_student(const Deviation *deviation, const Student *student)
{
    for (guint i = 0; i < deviation->students->len; i++)
        if (g_array_index(deviation->students, FailingStudent, i).student == student)
            return true;
    return false;
}

// Whether a checker has said the same of all these students already, about another input.
static bool is_repeated(const Deviation *deviation, const GPtrArray *earlier)
{
    if (deviation->verdict != VERDICT_WRONG_OUTPUT || deviation->difference)
        return false;
    uint64_t gist = gist_of(deviation);
    for (guint i = 0; i < earlier->len; i++) {
        const Deviation *other = earlier->pdata[i];
        bool same = true;
        for (guint j = 0; same && j < deviation->students->len; j++)
            same =
                names_student(other, g_array_index(deviation->students, FailingStudent, j).student);
        if (same && gist_of(other) == gist)
            return true;
    }
    return false;
}

static int compare_spread(gconstpointer left, gconstpointer right)
{
    const Deviation *a = *(Deviation *const *)left, *b = *(Deviation *const *)right;
    return (int)b->students->len - (int)a->students->len;
}

void deviations_group(Search *search, const GPtrArray *subjects, GPtrArray *deviations)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, candidate_clear);
    Trials trials = {subjects, candidates};
    line_up(&trials);

    Jobs jobs = {"Grouping", subjects->len, trials_job, &trials, 1};
    g_autoptr(GPtrArray) sightings = search_map(search, jobs);
    for (guint i = 0; i < sightings->len; i++)
        note_sightings(&trials, subjects->pdata[i], sightings->pdata[i]);
    for (const Candidate *chosen; (chosen = choose_next(&trials));) {
        Deviation *deviation = describe(search->steps, chosen);
        if (is_repeated(deviation, deviations))
            deviation_free(deviation);
        else
            g_ptr_array_add(deviations, deviation);
    }
    g_ptr_array_sort(deviations, compare_spread);
}

void deviation_free(Deviation *deviation)
{
    g_bytes_unref(deviation->input);
    g_array_unref(deviation->students);
    g_clear_pointer(&deviation->difference, difference_free);
    FREE_ALL(deviation->diagnosis, deviation->expected, deviation->actual, deviation);
}
