#include "author/hunt/findings.h"

#include "author/hunt/answers.h"
#include "author/hunt/dialogue.h"
#include "author/hunt/shrink.h"

#define MAX_TIMEOUTS 3             // each costs its time limit, so this many end a suspect's search
#define MAX_LEADS 4                // that are followed for one suspect
#define MUTANT_INPUTS_PER_EFFORT 3 // most mutants that get this far are no mistakes at all
#define LEAST_MUTANT_INPUTS 30
#define MAX_STEPS_THAT_HIDE 8 // a mistake that needs more is too rare to hide another
#define MAX_ROUND_INPUTS 16
#define SHARE_FOR_TRYING 0.75

// One input, and how each suspect fails on it. A failure is struck out once a finding explains it.
typedef struct {
    Input *input;
    Symptom *symptoms;
    bool is_disputed;
} Trial;

typedef struct {
    const GPtrArray *suspects, *inputs;
    bool is_round; // of the search itself; anything else is tried even when time is up
} Trying;

// The Symptom for each input, as far as it gets. A mutant stops at its first.
static void try_job(Search *search, const void *state, size_t index, void *result)
{
    const Trying *trying = state;
    const Suspect *suspect = trying->suspects->pdata[index];
    if (trying->is_round && suspect->mutation && suspect->first_failed)
        return;
    Symptom *symptoms = result;
    size_t timeouts = trying->is_round ? suspect->timeouts : 0;
    int64_t patience_ms = PATIENCE_SHORT_MS;
    for (size_t i = 0; i < trying->inputs->len && timeouts < MAX_TIMEOUTS &&
                       (!trying->is_round || search_goes_on(search));
         i++) {
        const Input *input = trying->inputs->pdata[i];
        symptoms[i] = symptom_of(search, suspect, input, patience_ms);
        // A student who is merely slow gets the suite's own limit from then on.
        if (symptoms[i] == SYMPTOM_TIMEOUT && suspect->student && timeouts == 0 &&
            patience_ms == PATIENCE_SHORT_MS &&
            (symptoms[i] = symptom_of(search, suspect, input, PATIENCE_FULL_MS)) != SYMPTOM_TIMEOUT)
            patience_ms = PATIENCE_FULL_MS;
        timeouts += symptoms[i] == SYMPTOM_TIMEOUT;
        if (symptoms[i] && suspect->mutation && answer_is_fair(search, input))
            return;
        symptoms[i] = suspect->mutation ? SYMPTOM_NONE : symptoms[i];
    }
}

// A Trial for each input. One student alone is never "most".
static GPtrArray *try_all(Search *search, Trying trying)
{
    const GPtrArray *suspects = trying.suspects, *inputs = trying.inputs;
    Arena *arena = search->arena;
    g_autofree Symptom *table = search_map(search, (Jobs){"Searching", suspects->len, try_job,
                                                          &trying, inputs->len * sizeof(Symptom)});
    GPtrArray *trials = arena_array(arena);
    for (guint i = 0; i < inputs->len; i++) {
        Trial *trial = ARENA_NEW(arena, Trial);
        trial->input =
            arena_keep(arena, g_rc_box_acquire(inputs->pdata[i]), (GDestroyNotify)input_free);
        trial->symptoms = arena_keep(arena, g_new(Symptom, suspects->len), g_free);
        size_t judges = 0, differing = 0;
        for (guint j = 0; j < suspects->len; j++) {
            const Suspect *suspect = suspects->pdata[j];
            bool is_judge = suspect->student && suspect->standing == STANDING_FULL_MARKS;
            trial->symptoms[j] = table[(size_t)j * inputs->len + i];
            judges += is_judge;
            differing += is_judge && trial->symptoms[j];
        }
        trial->is_disputed = differing > 1 && 2 * differing > judges;
        g_ptr_array_add(trials, trial);
    }
    return trials;
}

static Trial *try_one(Search *search, const GPtrArray *suspects, Input *input)
{
    return try_all(search, (Trying){suspects, &(GPtrArray){(gpointer *)&input, 1}, false})
        ->pdata[0];
}

// A failure that no finding explains yet.
typedef struct {
    Search *search;
    const GPtrArray *suspects;
    Trial *trial;
    guint index; // of the suspect
    Suspect *suspect;
    Symptom symptom;
} Lead;

// The input that most suspects fail, where those with full marks count most and a doubtful input
// least; and of those the shortest. Its `trial` is NULL if there is none.
static Lead find_lead(Search *search, const GPtrArray *suspects, const GPtrArray *trials)
{
    static const double weights[] = {1, 1e-2, 1e-4};
    Lead best = {0};
    double most = 0;
    for (guint i = 0; i < trials->len && !search->error; i++) {
        Trial *trial = trials->pdata[i];
        Lead own = {0};
        double worth = 0;
        for (guint j = 0; j < suspects->len; j++) {
            Suspect *suspect = suspects->pdata[j];
            if (!trial->symptoms[j] || suspect->leads == MAX_LEADS)
                continue;
            worth += weights[suspect->standing];
            if (!own.suspect || suspect->standing < own.suspect->standing)
                own = (Lead){search, suspects, trial, j, suspect, trial->symptoms[j]};
        }
        worth *= trial->is_disputed ? 1e-16 : trial->input->stretch ? 1e-8 : 1;
        worth *= 1 + 1e-6 / (1 + trial->input->picks->len);
        best = worth > most ? own : best;
        most = MAX(most, worth);
    }
    return best;
}

static bool shows_lead(void *state, const Input *input)
{
    const Lead *lead = state;
    return search_goes_on(lead->search) &&
           symptom_of(lead->search, lead->suspect, input, PATIENCE_SHORT_MS) == lead->symptom &&
           answer_is_fair(lead->search, input);
}

// The last step of a dialogue may go wrong by itself too, if in other words.
static Input *shrink_lead(Lead *lead)
{
    g_autoptr(Input) shrunk = input_shrink(lead->trial->input, SHRINK_ALL, shows_lead, lead);
    const Picks *picks = shrunk->picks;
    if (!shrunk->form->is_dialogue || picks->len <= 2)
        return g_steal_pointer(&shrunk);
    g_autoptr(Input) last =
        steps_input(shrunk->form, &(Picks){(char *)&PICK(picks, picks->len - 1), 1});
    bool is_enough = symptom_of(lead->search, lead->suspect, last, PATIENCE_SHORT_MS) &&
                     answer_is_fair(lead->search, last);
    return is_enough ? g_steal_pointer(&last) : g_steal_pointer(&shrunk);
}

// Shrinks the input, and tries that on everyone. It shows no failure if the lead was mere chance.
static HuntFinding *follow(Lead *lead)
{
    Search *search = lead->search;
    g_autoptr(Input) shrunk = shrink_lead(lead);
    const Trial *trial = try_one(search, lead->suspects, shrunk);
    // Shrinking may end on an input that is disputed, such as 0. The longer one then stands.
    if (trial->is_disputed && !lead->trial->is_disputed)
        trial = try_one(search, lead->suspects, lead->trial->input);
    HuntFinding *finding = ARENA_NEW(search->arena, HuntFinding);
    *finding = (HuntFinding){trial->input,
                             arena_array(search->arena),
                             .merged = arena_array(search->arena),
                             .whole = trial->input,
                             .standing = STANDING_FAILS_EVERY_CASE,
                             .is_disputed = trial->is_disputed};
    for (guint i = 0; trial->symptoms[lead->index] && i < lead->suspects->len; i++) {
        Suspect *suspect = lead->suspects->pdata[i];
        bool is_other = suspect->mutation ? suspect->is_found
                                          : trial->symptoms[i] != trial->symptoms[lead->index] &&
                                                shrunk->form->is_dialogue;
        if (!trial->symptoms[i] || is_other)
            continue;
        g_ptr_array_add(finding->suspects, suspect);
        finding->standing = MIN(finding->standing, suspect->standing);
        finding->full_marks += suspect->student && suspect->standing == STANDING_FULL_MARKS;
    }
    if (finding->suspects->len > 0)
        finding->shown = symptom_describe(search, lead->suspect, finding->input);
    return finding;
}

// Strikes out the failures that the finding explains.
static void close_lead(const Lead *lead, const HuntFinding *finding, const GPtrArray *trials)
{
    for (guint i = 0; i < lead->suspects->len; i++) {
        Suspect *suspect = lead->suspects->pdata[i];
        if (!g_ptr_array_find(finding->suspects, suspect, NULL))
            continue;
        suspect->is_found = true;
        FOR_EACH (Trial *, trial, trials) {
            if (trial->is_disputed == lead->trial->is_disputed &&
                (trial->symptoms[i] == lead->symptom || !trial->input->form->is_dialogue ||
                 suspect->mutation))
                trial->symptoms[i] = SYMPTOM_NONE;
        }
    }
}

// A second mistake may hide behind the first. So the students of a finding get the longest dialogue
// again, without the step that seems to set their mistake off: its last, or the one before.
static void look_behind(const Lead *lead, const HuntFinding *finding, GPtrArray *trials)
{
    const Input *longest = finding->input;
    FOR_EACH (const Trial *, trial, trials) {
        if (trial->input->form == longest->form && trial->input->picks->len > longest->picks->len)
            longest = trial->input;
    }
    g_autoptr(Picks) steps = steps_script(finding->input);
    for (guint i = steps->len; i-- > 0 && i + 2 >= steps->len;) {
        g_autoptr(Picks) script = steps_script(longest);
        for (guint j = script->len; j-- > 0;)
            if (PICK(script, j) == PICK(steps, i))
                g_array_remove_index(script, j);
        g_autoptr(Input) input = steps_input(longest->form, script);
        Trial *trial = try_one(lead->search, lead->suspects, input);
        for (guint j = 0; j < lead->suspects->len; j++)
            if (!g_ptr_array_find(finding->suspects, lead->suspects->pdata[j], NULL))
                trial->symptoms[j] = SYMPTOM_NONE;
        g_ptr_array_add(trials, trial);
    }
}

static bool has_all_of(const HuntFinding *chief, const HuntFinding *other)
{
    bool is_so =
        chief->is_disputed == other->is_disputed && chief->input->stretch == other->input->stretch;
    for (guint i = 0; is_so && i < other->suspects->len; i++)
        is_so = g_ptr_array_find(chief->suspects, other->suspects->pdata[i], NULL);
    return is_so;
}

// The text of the step at this pick, with each digit as 0.
static char *blur_step(const Input *input, guint pick)
{
    const Shape *choice = shape_part(shape_part(shape_part(input->form, FIELD_INPUT), 0), 0);
    const char *text = shape_part(choice, PICK(input->picks, pick))->text;
    return g_strdelimit(g_strdup(text), G_CSET_DIGITS, '0');
}

// How many steps of the dialogue `part`, counted from its last, `whole` has in that order.
static guint shared_steps(const Input *part, const Input *whole)
{
    guint count = 0, last = part->picks->len - 1;
    bool are_dialogues = part->form->is_dialogue && part->form == whole->form;
    for (guint i = whole->picks->len; are_dialogues && i-- > 1 && count < last;) {
        g_autofree char *own = blur_step(part, last - count), *other = blur_step(whole, i);
        count += g_str_equal(own, other);
    }
    return count;
}

// Whether `later` adds nothing: it has the same students, and the same lines or all the same steps.
// Of a long dialogue, the last step is enough.
static bool repeats(const HuntFinding *earlier, const HuntFinding *later)
{
    guint shared = shared_steps(earlier->input, later->input),
          steps = earlier->input->picks->len - 1;
    return has_all_of(earlier, later) && has_all_of(later, earlier) &&
           ((shared > 0 && (shared == steps || steps > MAX_STEPS_THAT_HIDE)) ||
            (g_str_equal(earlier->shown.expected, later->shown.expected) &&
             g_str_equal(earlier->shown.actual, later->shown.actual)));
}

// Whether both seem to show one mistake. They expect the same line; or else the same students fail
// after the same step, or with no line to tell the two apart.
static bool belongs_to(const HuntFinding *chief, const HuntFinding *other)
{
    return has_all_of(chief, other) && chief->shown.verdict == other->shown.verdict &&
           (g_str_equal(chief->shown.expected, other->shown.expected) ||
            (has_all_of(other, chief) &&
             (shared_steps(chief->input, other->input) > 0 ||
              !(chief->shown.failure->difference || other->shown.failure->difference))));
}

// False if it only repeats an earlier one.
static bool add_finding(Search *search, GPtrArray *findings, HuntFinding *finding)
{
    for (guint i = 0; i < findings->len; i++) {
        HuntFinding *earlier = findings->pdata[i];
        if (repeats(earlier, finding))
            return false;
        if (earlier->merged->len == 0 && repeats(finding, earlier)) {
            findings->pdata[i] = finding;
            return false;
        }
        HuntFinding *chief = has_all_of(earlier, finding) ? earlier : finding;
        HuntFinding *other = chief == earlier ? finding : earlier;
        if (!belongs_to(chief, other))
            continue;
        g_ptr_array_add(chief->merged, other);
        g_ptr_array_extend(chief->merged, other->merged, NULL, NULL);
        chief->whole =
            findings_join(search, chief->whole, other->whole, chief->suspects) ?: chief->whole;
        findings->pdata[i] = chief;
        return true;
    }
    g_ptr_array_add(findings, finding);
    return true;
}

static int compare_urgency(gconstpointer left, gconstpointer right)
{
    const HuntFinding *a = *(HuntFinding *const *)left, *b = *(HuntFinding *const *)right;
    int order = a->is_disputed - b->is_disputed;
    order = order ?: !b->input->stretch - !a->input->stretch;
    order = order ?: (int)a->standing - (int)b->standing;
    order = order ?: (int)b->full_marks - (int)a->full_marks;
    return order ?: (int)b->suspects->len - (int)a->suspects->len;
}

static void overlook_greetings(Search *search, const GPtrArray *suspects, const GPtrArray *inputs)
{
    FOR_EACH (const Input *, input, inputs) {
        bool has_no_steps = input->form->is_dialogue && input->picks->len == 1;
        if (!has_no_steps || !answer_is_fair(search, input))
            continue;
        for (guint j = 0; j < suspects->len && search_goes_on(search); j++)
            if (((const Suspect *)suspects->pdata[j])->student)
                symptom_overlook(search, suspects->pdata[j], input);
        break;
    }
}

static void take_trial(GPtrArray *trials, Trial *trial, const GPtrArray *suspects)
{
    for (guint i = 0; i < suspects->len; i++) {
        Suspect *suspect = suspects->pdata[i];
        suspect->timeouts += trial->symptoms[i] == SYMPTOM_TIMEOUT;
        if (trial->symptoms[i] && !suspect->first_failed)
            suspect->first_failed = trial->input;
    }
    // Where a question is disputed, the class has answered it.
    if (!trial->input->stretch || !trial->is_disputed)
        g_ptr_array_add(trials, trial);
}

// Everyone gets a few inputs, and then a few more. So when time runs out, all have had the best.
static GPtrArray *try_in_rounds(Search *search, const GPtrArray *suspects, const GPtrArray *inputs)
{
    GPtrArray *trials = arena_array(search->arena);
    bool are_mutants = suspects->len > 0 && ((const Suspect *)suspects->pdata[0])->mutation;
    size_t most = LEAST_MUTANT_INPUTS + MUTANT_INPUTS_PER_EFFORT * search->effort;
    guint count = are_mutants ? (guint)MIN(inputs->len, most) : inputs->len;
    search_expect(search, inputs);
    gint64 deadline_us = search_ration(search, SHARE_FOR_TRYING);
    for (guint first = 0, size = 1; first < count && search_goes_on(search);
         first += size, size = MIN(2 * size, MAX_ROUND_INPUTS)) {
        GPtrArray round = {inputs->pdata + first, MIN(count - first, size)};
        FOR_EACH (Trial *, trial, try_all(search, (Trying){suspects, &round, true}))
            take_trial(trials, trial, suspects);
    }
    search->deadline_us = deadline_us;
    return trials;
}

GPtrArray *findings_search(Search *search, const GPtrArray *suspects, const GPtrArray *inputs)
{
    overlook_greetings(search, suspects, inputs);
    GPtrArray *findings = arena_array(search->arena);
    GPtrArray *trials = try_in_rounds(search, suspects, inputs);
    for (Lead lead; (lead = find_lead(search, suspects, trials)).trial;) {
        if (!answer_is_fair(search, lead.trial->input)) {
            g_ptr_array_remove(trials, lead.trial);
            continue;
        }
        HuntFinding *finding = follow(&lead);
        lead.suspect->leads++;
        lead.trial->symptoms[lead.index] = SYMPTOM_NONE;
        if (!finding->shown.failure)
            continue;
        close_lead(&lead, finding, trials);
        if (add_finding(search, findings, finding) && lead.suspect->student &&
            finding->input->form->is_dialogue &&
            PICK(finding->input->picks, 0) <= MAX_STEPS_THAT_HIDE && search_goes_on(search))
            look_behind(&lead, finding, trials);
    }
    g_ptr_array_sort(findings, compare_urgency);
    return findings;
}

Input *findings_join(Search *search, const Input *first, const Input *second,
                     const GPtrArray *suspects)
{
    g_autoptr(Input) input = dialogue_join(search, first, second);
    const Trial *trial =
        input && answer_is_fair(search, input) ? try_one(search, suspects, input) : NULL;
    for (guint i = 0; trial && i < suspects->len; i++)
        trial = trial->symptoms[i] ? trial : NULL;
    return trial ? trial->input : NULL;
}
