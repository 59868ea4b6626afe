#include "author/hunt/findings.h"

#include "author/hunt/answers.h"

#include "author/hunt/gist.h"
#include "author/hunt/shrink.h"
#include "base/text.h"
#include "grade/compare/compare.h"
#include "grade/explain/explain.h"

#include <math.h>

#define MAX_TIMEOUTS 3             // each costs its time limit, so this many end a suspect's search
#define MAX_LEADS 3                // that are followed for one suspect
#define MUTANT_INPUTS_PER_EFFORT 3 // most mutants that get this far are no mistakes at all
#define LEAST_MUTANT_INPUTS 30
#define MAX_OUTPUT_BYTES_SHOWN 2000
#define SHARE_FOR_TRYING 0.75

// How a program fails, in a form that is the same whenever the mistake is; or that it does not.
typedef Gist Symptom;
#define SYMPTOM_NONE 0
#define SYMPTOM_TIMEOUT 1

// The word in which two lines part.
static Slice word_at(Slice line, size_t offset)
{
    size_t end = offset;
    while (offset > 0 && line.data[offset - 1] != ' ')
        offset--;
    while (end < line.length && line.data[end] != ' ')
        end++;
    return (Slice){line.data + offset, end - offset};
}

// Only a student's dialogue is long enough to show several mistakes, which are then told apart.
static Symptom symptom_of(Search *search, const Suspect *suspect, const Input *input,
                          int64_t patience_ms)
{
    g_autoptr(Arena) arena = arena_new();
    const Case *test = answer_as_case(search, input, arena);
    g_autoptr(Outcome) outcome =
        test ? search_run(search, search->grader, suspect->program, *test, patience_ms) : NULL;
    g_auto(Judgement) judgement = search_judge(search, test, outcome);
    if (!outcome || judgement.verdict == VERDICT_PASS)
        return SYMPTOM_NONE;
    if (judgement.verdict == VERDICT_TIMEOUT)
        return SYMPTOM_TIMEOUT;
    bool tells_apart = suspect->student && input->form->is_dialogue;
    Symptom symptom = gist_with(0, tells_apart ? judgement.verdict : 0);
    Mismatch lines;
    if (!tells_apart || !judgement.mismatch ||
        !compare_find_mismatch(test->checks.compare, slice_of_bytes(judgement.mismatch->text),
                               slice_of_bytes(judgement.actual), &lines))
        return symptom;
    size_t shared = slice_shared_start(lines.expected, lines.actual);
    symptom = gist_of(symptom, slice_of_string(judgement.mismatch->name), GIST_EXACT);
    symptom = gist_of(symptom, word_at(lines.expected, shared), GIST_NUMBERLESS);
    return gist_of(gist_with(symptom, 0), word_at(lines.actual, shared), GIST_NUMBERLESS);
}

typedef struct {
    const GPtrArray *suspects, *inputs;
    bool is_search; // and not the trial of a finding
} Trial;

// The Symptom for each input, as far as it gets. A mutant stops at its first.
static void try_job(Search *search, const void *state, size_t index, GArray *symptoms)
{
    const Trial *trial = state;
    const Suspect *suspect = trial->suspects->pdata[index];
    size_t count = trial->inputs->len, timeouts = 0;
    if (suspect->mutation)
        count = MIN(count, LEAST_MUTANT_INPUTS + MUTANT_INPUTS_PER_EFFORT * search->effort);
    int64_t patience_ms = PATIENCE_SHORT_MS;
    while (symptoms->len < count && timeouts < MAX_TIMEOUTS &&
           (!trial->is_search || search_goes_on(search))) {
        const Input *input = trial->inputs->pdata[symptoms->len];
        Symptom symptom = symptom_of(search, suspect, input, patience_ms);
        // A student who is merely slow gets the suite's own limit from then on.
        if (symptom == SYMPTOM_TIMEOUT && suspect->student && timeouts == 0 &&
            patience_ms == PATIENCE_SHORT_MS &&
            (symptom = symptom_of(search, suspect, input, PATIENCE_FULL_MS)) != SYMPTOM_TIMEOUT)
            patience_ms = PATIENCE_FULL_MS;
        timeouts += symptom == SYMPTOM_TIMEOUT;
        if (symptom && suspect->mutation && !answer_is_fair(search, input))
            symptom = SYMPTOM_NONE;
        g_array_append_val(symptoms, symptom);
        count = symptom && suspect->mutation ? 0 : count;
    }
    g_array_set_size(symptoms, trial->inputs->len);
}

static GPtrArray *try_all(Search *search, Trial trial)
{
    return search_map(search, (Jobs){trial.is_search ? "Searching" : "Grouping",
                                     trial.suspects->len, try_job, &trial, sizeof(Symptom)});
}

#define SYMPTOM(table, suspect, input)                                                             \
    g_array_index((GArray *)(table)->pdata[suspect], Symptom, input)

// One student alone is never "most".
static bool is_disputed(const GPtrArray *suspects, const GPtrArray *symptoms, guint input)
{
    size_t all = 0, differing = 0;
    for (guint i = 0; i < symptoms->len; i++) {
        const Suspect *suspect = suspects->pdata[i];
        bool counts = suspect->student && suspect->standing == STANDING_FULL_MARKS;
        all += counts;
        differing += counts && SYMPTOM(symptoms, i, input) != SYMPTOM_NONE;
    }
    return differing > 1 && 2 * differing > all;
}

typedef enum {
    DOUBT_NONE,
    DOUBT_QUESTION,
    DOUBT_DISPUTED,
} Doubt; // about an input

// A failure that no finding accounts for yet.
typedef struct {
    Search *search;
    guint input, suspect;
    const Suspect *who;
    Symptom symptom;
} Lead;

// The input that most suspects fail, where those with full marks count most and a doubtful input
// least; and of those the shortest.
static bool find_lead(const Trial *trial, const GPtrArray *symptoms, const Doubt *doubts,
                      Lead *lead)
{
    static const double weights[] = {1, 1e-2, 1e-4};
    double most = 0;
    for (guint input = 0; input < trial->inputs->len; input++) {
        Lead own = {lead->search, input, .who = NULL};
        double worth = 0;
        for (guint i = 0; i < symptoms->len; i++) {
            const Suspect *suspect = trial->suspects->pdata[i];
            Symptom symptom = SYMPTOM(symptoms, i, input);
            worth += symptom ? weights[suspect->standing] * pow(1e-8, doubts[input]) : 0;
            if (symptom && (!own.who || suspect->standing < own.who->standing))
                own = (Lead){lead->search, input, i, suspect, symptom};
        }
        worth *= 1 + 1e-6 / (1 + ((const Input *)trial->inputs->pdata[input])->picks->len);
        *lead = worth > most ? own : *lead;
        most = MAX(most, worth);
    }
    return most > 0;
}

static bool shows_lead(void *state, const Input *input)
{
    const Lead *lead = state;
    return search_goes_on(lead->search) &&
           symptom_of(lead->search, lead->who, input, PATIENCE_SHORT_MS) == lead->symptom &&
           answer_is_fair(lead->search, input);
}

static void describe(Search *search, HuntFinding *finding, const Suspect *suspect)
{
    Arena *arena = search->arena;
    Case *test = answer_as_case(search, finding->input, arena);
    int64_t patience_ms = suspect->mutation ? PATIENCE_SHORT_MS : PATIENCE_FULL_MS;
    g_autoptr(Outcome) answer = answer_to(search, finding->input);
    g_autoptr(Outcome) outcome =
        test ? search_run(search, search->grader, suspect->program, *test, patience_ms) : NULL;
    g_auto(Judgement) judgement = search_judge(search, test, outcome);
    if (!outcome || !answer || judgement.verdict == VERDICT_PASS)
        return;
    const Program *program = search_program_for(search, suspect->program, test, arena);
    if (!program)
        return;
    FailedCase failed = {&search->stored->judge, program, test, outcome, &judgement};
    Failure *failure =
        arena_keep(arena, explain(&(Explainer){0}, &failed), (GDestroyNotify)failure_free);
    if (!judgement.mismatch || !judgement.actual)
        g_clear_pointer(&failure->difference, difference_free);
    if (failure->cause.kind == CAUSE_REJECTED) {
        g_free(failure->diagnosis);
        failure->diagnosis = g_strdup("The checker rejects the output.");
    }
    const Difference *lines = failure->difference;
    finding->failure = failure;
    finding->verdict = judgement.verdict;
    finding->expected =
        arena_keep(arena,
                   text_from_bytes(lines ? slice_of_string(lines->expected) : answer_text(answer),
                                   MAX_OUTPUT_BYTES_SHOWN),
                   g_free);
    finding->actual =
        arena_keep(arena,
                   text_from_bytes(lines ? slice_of_string(lines->actual) : answer_text(outcome),
                                   MAX_OUTPUT_BYTES_SHOWN),
                   g_free);
}

// Tries `input` on everyone. It has no suspects if the lead was chance or mere slowness.
static HuntFinding *finding_new(const Lead *lead, const GPtrArray *suspects, Input *input)
{
    Arena *arena = lead->search->arena;
    HuntFinding *finding = ARENA_NEW(arena, HuntFinding);
    *finding = (HuntFinding){arena_keep(arena, g_rc_box_acquire(input), (GDestroyNotify)input_free),
                             arena_array(arena), arena_array(arena), arena_array(arena),
                             .standing = STANDING_FAILS_EVERY_CASE};
    GPtrArray alone = {(gpointer *)&input, 1};
    g_autoptr(GPtrArray) symptoms = try_all(lead->search, (Trial){suspects, &alone, false});
    finding->is_disputed = is_disputed(suspects, symptoms, 0);
    for (guint i = 0; i < symptoms->len; i++) {
        Suspect *suspect = suspects->pdata[i];
        Symptom symptom = SYMPTOM(symptoms, i, 0);
        if (symptom)
            g_ptr_array_add(finding->failing, suspect);
        if (!symptom || !SYMPTOM(symptoms, lead->suspect, 0) ||
            (suspect->student && input->form->is_dialogue && symptom != lead->symptom))
            continue;
        g_ptr_array_add(finding->suspects, suspect);
        finding->standing = MIN(finding->standing, suspect->standing);
        finding->full_marks += suspect->student && suspect->standing == STANDING_FULL_MARKS;
    }
    return finding;
}

// Shrinking may end on an input that is disputed, such as 0. The longer one then stands.
static HuntFinding *follow(Lead *lead, const Trial *trial, Input *input, bool is_disputed)
{
    g_autoptr(Input) shrunk = input_shrink(input, SHRINK_ALL, shows_lead, lead);
    // The last step of a dialogue may go wrong by itself too, if in other words.
    g_autoptr(Picks) picks = g_array_copy(shrunk->picks);
    g_autoptr(Input) last = NULL;
    if (input->form->is_dialogue && picks->len > 2 && (PICK(picks, 0) = 1))
        last = input_new(input->form, g_array_remove_range(picks, 1, picks->len - 2));
    Symptom alone =
        last ? symptom_of(lead->search, lead->who, last, PATIENCE_SHORT_MS) : SYMPTOM_NONE;
    if (alone && answer_is_fair(lead->search, last))
        return follow(&(Lead){lead->search, lead->input, lead->suspect, lead->who, alone}, trial,
                      last, true);
    g_autoptr(Input) within =
        input->question ? input_recognize(lead->search->forms, (const char **)shrunk->fields)
                        : NULL;
    shrunk->question = within ? NULL : input->question;
    HuntFinding *finding = finding_new(lead, trial->suspects, shrunk);
    if (finding->is_disputed && !is_disputed && shrunk != input)
        finding = finding_new(lead, trial->suspects, input);
    if (finding->suspects->len > 0)
        describe(lead->search, finding, lead->who);
    return finding;
}

// Whether `other` has only students of `chief`, and the same expected line or the step that sets it
// off.
static bool repeats(const HuntFinding *chief, const HuntFinding *other)
{
    const Picks *own = other->input->picks, *steps = chief->input->picks;
    bool is_so = chief->verdict == other->verdict && g_str_equal(chief->expected, other->expected);
    for (guint i = 1; other->input->form->is_dialogue && i < own->len; i++)
        is_so |= steps->len > 1 && PICK(own, i) == PICK(steps, steps->len - 1);
    for (guint i = 0; i < other->suspects->len; i++)
        is_so &= g_ptr_array_find(chief->suspects, other->suspects->pdata[i], NULL);
    return is_so && chief->is_disputed == other->is_disputed &&
           chief->input->question == other->input->question;
}

static void add_finding(GPtrArray *findings, HuntFinding *finding)
{
    for (guint i = 0; i < findings->len; i++) {
        HuntFinding *earlier = findings->pdata[i];
        for (guint j = 0; j < earlier->suspects->len; j++)
            if (((const Suspect *)earlier->suspects->pdata[j])->mutation)
                g_ptr_array_remove(finding->suspects, earlier->suspects->pdata[j]);
        HuntFinding *chief = repeats(earlier, finding)   ? earlier
                             : repeats(finding, earlier) ? finding
                                                         : NULL;
        if (!chief)
            continue;
        if (!g_str_equal(earlier->input->text, finding->input->text))
            g_ptr_array_add(chief->merged, chief == earlier ? finding : earlier);
        findings->pdata[i] = chief;
        return;
    }
    g_ptr_array_add(findings, finding);
}

static int compare_urgency(gconstpointer left, gconstpointer right)
{
    const HuntFinding *a = *(HuntFinding *const *)left, *b = *(HuntFinding *const *)right;
    return a->is_disputed - b->is_disputed ?: !b->input->question - !a->input->question ?: (int)a->standing - (int)b->standing ?:
           (int)b->full_marks - (int)a->full_marks ?: (int)b->suspects->len - (int)a->suspects->len;
}

// Clears the failures that the lead's finding accounts for.
static void close_lead(const Lead *lead, const HuntFinding *finding, const Trial *trial,
                       GPtrArray *symptoms, const Doubt *doubts)
{
    for (guint i = 0; i < symptoms->len; i++) {
        if (!g_ptr_array_find(finding->suspects, trial->suspects->pdata[i], NULL))
            continue;
        for (guint input = 0; input < trial->inputs->len; input++)
            if ((doubts[input] == DOUBT_DISPUTED) == (doubts[lead->input] == DOUBT_DISPUTED) &&
                (SYMPTOM(symptoms, i, input) == lead->symptom ||
                 !finding->input->form->is_dialogue || !lead->who->student))
                SYMPTOM(symptoms, i, input) = SYMPTOM_NONE;
    }
    SYMPTOM(symptoms, lead->suspect, lead->input) = SYMPTOM_NONE;
}

GPtrArray *findings_search(Search *search, const GPtrArray *suspects, const GPtrArray *inputs)
{
    GPtrArray *findings = arena_array(search->arena);
    Trial trial = {suspects, inputs, true};
    search_expect(search, inputs);
    gint64 deadline_us = search_ration(search, SHARE_FOR_TRYING);
    g_autoptr(GPtrArray) symptoms = try_all(search, trial);
    search->deadline_us = deadline_us;
    g_autofree Doubt *doubts = g_new0(Doubt, inputs->len + 1);
    g_autofree guint *leads = g_new0(guint, suspects->len + 1);
    for (guint input = inputs->len; input-- > 0;) {
        bool is_asked = ((const Input *)inputs->pdata[input])->question;
        doubts[input] = is_disputed(suspects, symptoms, input) ? DOUBT_DISPUTED
                        : is_asked                             ? DOUBT_QUESTION
                                                               : DOUBT_NONE;
        for (guint i = 0; i < symptoms->len; i++) {
            // The class has answered that question.
            if (is_asked && doubts[input] == DOUBT_DISPUTED)
                SYMPTOM(symptoms, i, input) = SYMPTOM_NONE;
            if (SYMPTOM(symptoms, i, input))
                ((Suspect *)suspects->pdata[i])->first_failed = input;
        }
    }

    for (Lead lead = {.search = search};
         !search->error && find_lead(&trial, symptoms, doubts, &lead);) {
        if (!answer_is_fair(search, inputs->pdata[lead.input])) {
            for (guint i = 0; i < symptoms->len; i++)
                SYMPTOM(symptoms, i, lead.input) = SYMPTOM_NONE;
            continue;
        }
        HuntFinding *finding =
            follow(&lead, &trial, inputs->pdata[lead.input], doubts[lead.input] == DOUBT_DISPUTED);
        close_lead(&lead, finding, &trial, symptoms, doubts);
        if (finding->failure)
            add_finding(findings, finding);
        if (++leads[lead.suspect] == MAX_LEADS)
            g_array_set_size(g_array_set_size(symptoms->pdata[lead.suspect], 0), inputs->len);
    }
    g_ptr_array_sort(findings, compare_urgency);
    return findings;
}

bool findings_all_fail(Search *search, const GPtrArray *suspects, Input *input)
{
    GPtrArray alone = {(gpointer *)&input, 1};
    g_autoptr(GPtrArray) symptoms = try_all(search, (Trial){suspects, &alone, false});
    bool is_so = answer_is_fair(search, input);
    for (guint i = 0; i < symptoms->len; i++)
        is_so &= SYMPTOM(symptoms, i, 0) != SYMPTOM_NONE;
    return is_so;
}
