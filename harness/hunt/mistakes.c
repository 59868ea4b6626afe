#include "hunt/mistakes.h"

#include "base/text.h"
#include "explain/difference.h"
#include "hunt/shape.h"

// Of other students' witnesses with one signature, a program is tried on only the shortest.
#define MAX_TRIED_PER_SIGNATURE 16
#define MAX_OUTPUT_BYTES_SHOWN 2000

// A candidate that the program fails; and, if that is its own, its verdict, outputs and reason.
#define SIGHTING_VARIANT "(uuayayms)"

// One student's best witness of one mistake.
typedef struct {
    const Suspect *owner;
    const Witness *witness;
    guint
        first_twin; // the first candidate with the same script and signature, which stands for all

    GPtrArray *failing; // of Suspect, in the roster's order
    GVariant *sighting; // on the owner's program; NULL if that no longer fails
    bool covered;       // a chosen candidate shows this mistake of the owner
} Candidate;

typedef struct {
    const GPtrArray *suspects;
    GArray *candidates; // of Candidate, shortest first
} Lineup;

static Candidate *candidate_at(const Lineup *lineup, guint index)
{
    return &g_array_index(lineup->candidates, Candidate, index);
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

static void line_up(Lineup *lineup)
{
    for (guint i = 0; i < lineup->suspects->len; i++) {
        const Suspect *suspect = lineup->suspects->pdata[i];
        for (guint j = 0; j < suspect->dossier->witnesses->len; j++) {
            const Witness *witness = &g_array_index(suspect->dossier->witnesses, Witness, j);
            if (!dossier_is_best(suspect->dossier, witness))
                continue;
            Candidate candidate = {suspect, witness, .failing = g_ptr_array_new()};
            g_array_append_val(lineup->candidates, candidate);
        }
    }
    g_array_sort(lineup->candidates, compare_candidates);
    for (guint i = 0; i < lineup->candidates->len; i++) {
        Candidate *candidate = candidate_at(lineup, i);
        bool is_twin = i > 0 && compare_candidates(candidate - 1, candidate) == 0;
        candidate->first_twin = is_twin ? candidate[-1].first_twin : i;
    }
}

static void try_candidate(Search *search, Program *program, const Suspect *suspect,
                          const Lineup *lineup, guint index, GVariantBuilder *sightings)
{
    const Candidate *candidate = candidate_at(lineup, index);
    Signature wanted = candidate->witness->signature;
    g_autoptr(Signatures) unavoidable = signatures_new();
    for (guint i = 0; i < suspect->dossier->universal->len; i++)
        if (g_array_index(suspect->dossier->universal, Signature, i) != wanted)
            g_array_append_val(unavoidable,
                               g_array_index(suspect->dossier->universal, Signature, i));

    const Script *script = candidate->witness->script;
    g_autoptr(GBytes) answer = search_answer(search, script, PATIENCE_FULL);
    g_auto(Symptom) symptom = symptom_of(search, program, script, answer, PATIENCE_FULL,
                                         (Overlooking){unavoidable, true});
    bool own = candidate->owner == suspect;
    if (symptom.signature == wanted)
        g_variant_builder_add(sightings, "(uu@ay@ayms)", index, symptom.verdict,
                              bytes_to_variant(own ? symptom.expected : NULL),
                              bytes_to_variant(own ? symptom.actual : NULL), symptom.reason);
}

static GVariant *lineup_job(Search *search, const void *state, size_t index)
{
    const Lineup *lineup = state;
    const Suspect *suspect = lineup->suspects->pdata[index];
    GVariantBuilder sightings;
    g_variant_builder_init(&sightings, G_VARIANT_TYPE("a" SIGHTING_VARIANT));
    const GArray *witnesses = suspect->dossier->witnesses;
    g_autoptr(Program) program = witnesses->len ? suspect_open_program(search, suspect) : NULL;

    g_autoptr(Signatures) done = signatures_new();
    for (guint i = 0; program && i < witnesses->len; i++) {
        Signature signature = g_array_index(witnesses, Witness, i).signature;
        if (signatures_have(done, signature))
            continue;
        g_array_append_val(done, signature);
        for (guint j = 0, others = 0; j < lineup->candidates->len; j++) {
            const Candidate *candidate = candidate_at(lineup, j);
            if (candidate->witness->signature == signature &&
                (candidate->owner == suspect ||
                 (candidate->first_twin == j && others++ < MAX_TRIED_PER_SIGNATURE)))
                try_candidate(search, program, suspect, lineup, j, &sightings);
        }
    }
    return g_variant_builder_end(&sightings);
}

static void note_sightings(const Lineup *lineup, const Suspect *suspect, GVariant *sightings)
{
    for (size_t i = 0; i < g_variant_n_children(sightings); i++) {
        g_autoptr(GVariant) sighting = g_variant_get_child_value(sightings, i);
        guint32 index;
        g_variant_get_child(sighting, 0, "u", &index);
        Candidate *candidate = candidate_at(lineup, index);
        Candidate *first = candidate_at(lineup, candidate->first_twin);
        if (!g_ptr_array_find(first->failing, suspect, NULL))
            g_ptr_array_add(first->failing, (gpointer)suspect);
        if (candidate->owner == suspect && !first->sighting)
            first->sighting = g_steal_pointer(&sighting);
    }
}

static bool covers(const Candidate *chosen, const Candidate *other)
{
    return !other->covered &&
           dossier_same_mistake(other->owner->dossier, other->witness, chosen->witness) &&
           g_ptr_array_find(chosen->failing, other->owner, NULL);
}

// The candidate that shows the most mistakes not yet shown, or NULL once there are none.
static Candidate *choose_next(const Lineup *lineup)
{
    Candidate *best = NULL;
    size_t most = 0;
    for (guint i = 0; i < lineup->candidates->len; i++) {
        Candidate *candidate = candidate_at(lineup, i);
        size_t count = 0;
        bool may_win = candidate->sighting && candidate->failing->len > most;
        for (guint j = 0; may_win && j < lineup->candidates->len; j++)
            count += covers(candidate, candidate_at(lineup, j));
        if (count > most) {
            most = count;
            best = candidate;
        }
    }
    for (guint j = 0; best && j < lineup->candidates->len; j++)
        candidate_at(lineup, j)->covered |= covers(best, candidate_at(lineup, j));
    return best;
}

static Mistake *describe(const Steps *steps, const Candidate *candidate)
{
    Mistake *mistake = g_new0(Mistake, 1);
    mistake->input = steps_input(steps, candidate->witness->script);
    mistake->students = g_array_new(FALSE, FALSE, sizeof(Culprit));
    for (guint i = 0; i < candidate->failing->len; i++) {
        const Suspect *suspect = candidate->failing->pdata[i];
        g_array_append_vals(mistake->students, &(Culprit){suspect->student, suspect->full_marks},
                            1);
    }

    g_autoptr(GVariant) answer = NULL, output = NULL;
    g_variant_get(candidate->sighting, "(uu@ay@ayms)", NULL, &mistake->verdict, &answer, &output,
                  &mistake->diagnosis);
    g_autoptr(GBytes) expected_bytes = g_variant_get_data_as_bytes(answer);
    g_autoptr(GBytes) actual_bytes = g_variant_get_data_as_bytes(output);
    Slice expected = slice_of_bytes(expected_bytes), actual = slice_of_bytes(actual_bytes);
    if (!mistake->diagnosis)
        mistake->difference = difference_describe(steps->model.compare, "stdout", expected, actual,
                                                  &mistake->diagnosis);
    if (mistake->difference) {
        expected = slice_of_string(mistake->difference->expected);
        actual = slice_of_string(mistake->difference->actual);
    }
    mistake->expected = text_from_bytes(expected, MAX_OUTPUT_BYTES_SHOWN);
    mistake->actual = text_from_bytes(actual, MAX_OUTPUT_BYTES_SHOWN);
    return mistake;
}

// A checker's reason, without what it quotes of the input and without numbers.
static uint64_t gist_of(const Mistake *mistake)
{
    static const char separators[] = " \t\n\"'`()[],.:;";
    Slice input = slice_of_bytes(mistake->input);
    g_autofree char *typed = g_strndup(input.data, input.length);
    g_auto(GStrv) typed_words = g_strsplit_set(typed, separators, -1);
    g_auto(GStrv) words = g_strsplit_set(mistake->diagnosis, separators, -1);
    uint64_t gist = SHAPE_EMPTY;
    for (char **word = words; *word; word++)
        if (!g_strv_contains((const char *const *)typed_words, *word))
            gist = shape_add(gist, slice_of_string(*word), SHAPE_WORDS);
    return gist;
}

static bool names_student(const Mistake *mistake, const Student *student)
{
    for (guint i = 0; i < mistake->students->len; i++)
        if (g_array_index(mistake->students, Culprit, i).student == student)
            return true;
    return false;
}

// Whether a checker has said the same of all these students already, about another input.
static bool is_repeated(const Mistake *mistake, const GPtrArray *earlier)
{
    if (mistake->verdict != VERDICT_WRONG_OUTPUT || mistake->difference)
        return false;
    uint64_t gist = gist_of(mistake);
    for (guint i = 0; i < earlier->len; i++) {
        const Mistake *other = earlier->pdata[i];
        bool same = true;
        for (guint j = 0; same && j < mistake->students->len; j++)
            same = names_student(other, g_array_index(mistake->students, Culprit, j).student);
        if (same && gist_of(other) == gist)
            return true;
    }
    return false;
}

static int compare_spread(gconstpointer left, gconstpointer right)
{
    const Mistake *a = *(Mistake *const *)left, *b = *(Mistake *const *)right;
    return (int)b->students->len - (int)a->students->len;
}

void mistakes_group(Search *search, const GPtrArray *suspects, GPtrArray *mistakes)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, candidate_clear);
    Lineup lineup = {suspects, candidates};
    line_up(&lineup);

    Jobs jobs = {"Grouping", suspects->len, lineup_job, &lineup, 1};
    g_autoptr(GPtrArray) sightings = search_map(search, jobs);
    for (guint i = 0; i < sightings->len; i++)
        note_sightings(&lineup, suspects->pdata[i], sightings->pdata[i]);
    for (const Candidate *chosen; (chosen = choose_next(&lineup));) {
        Mistake *mistake = describe(search->steps, chosen);
        if (is_repeated(mistake, mistakes))
            mistake_free(mistake);
        else
            g_ptr_array_add(mistakes, mistake);
    }
    g_ptr_array_sort(mistakes, compare_spread);
}

void mistake_free(Mistake *mistake)
{
    g_bytes_unref(mistake->input);
    g_array_unref(mistake->students);
    g_free(mistake->diagnosis);
    g_free(mistake->expected);
    g_free(mistake->actual);
    g_clear_pointer(&mistake->difference, difference_free);
    g_free(mistake);
}
