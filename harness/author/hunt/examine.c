#include "author/hunt/examine.h"

#include "author/hunt/probes.h"
#include "author/hunt/shrink.h"

// Past either of these, a submission has told us all that is worth the time.
#define MAX_WITNESSES 12
#define MAX_FALSE_LEADS 8

// An endless loop that is known already costs its time limit for nothing. This many end a round.
#define MAX_KNOWN_TIMEOUTS 3

typedef struct {
    Search *search;
    const Atlas *atlas;
    Program *program;
    Witnesses *witnesses;
    bool has_one_mistake; // so that any symptom is one of it
    Signature wanted;     // while shrinking
    size_t known_timeouts;
} Examination;

static Symptom look(Examination *exam, const Script *script, const Outcome *answer)
{
    Witnesses *witnesses = exam->witnesses;
    Overlooking known = {witnesses->general, false};
    return symptom_of(exam->search, exam->program, script, answer, witnesses->patience, known);
}

static bool is_wanted(const Examination *exam, const Symptom *symptom)
{
    return exam->has_one_mistake ? symptom->signature != SIGNATURE_NONE
                                 : symptom->signature == exam->wanted;
}

static bool is_complete(Search *search, const Script *script)
{
    g_auto(Typing) typing = steps_type(search->steps, script);
    return !search->must_end || reference_ends_on(search, &typing);
}

static bool shows_wanted(void *state, const Script *script)
{
    Examination *exam = state;
    if (!search_goes_on(exam->search))
        return false;
    g_autoptr(Outcome) answer = search_answer(exam->search, script, PATIENCE_SHORT);
    g_auto(Symptom) symptom = look(exam, script, answer);
    return is_wanted(exam, &symptom) && is_complete(exam->search, script);
}

// Prefers the first spelling of each step, so that a witness tests only what it must.
static void respell(Examination *exam, Script *script)
{
    for (guint i = 0; i < script->len; i++) {
        guint32 *step = &g_array_index(script, guint32, i), typed = *step;
        *step = exam->search->steps->first_spellings[typed];
        if (*step != typed && !shows_wanted(exam, script))
            *step = typed;
    }
}

// The last step, unless it only prints what silent steps have done, as in "7 2 - print".
static guint32 find_trigger(Search *search, const Script *script)
{
    if (script->len < 2)
        return script->len ? script_at(script, 0) : 0;
    g_autoptr(Script) start = script_without(script, script->len - 1, 1);
    g_autoptr(GBytes) silence = search_silence(search);
    g_autoptr(GBytes) answer = search_output(search, start);
    bool silent = silence && answer && g_bytes_equal(silence, answer);
    return script_at(script, script->len - (silent ? 2 : 1));
}

// False if `signature` proves to be chance, mere slowness, or the after-effect of a known mistake.
static bool pursue(Examination *exam, const Script *script, Signature signature)
{
    exam->wanted = signature;
    g_autoptr(Script) brisk =
        exam->atlas ? atlas_without_idle(exam->atlas, exam->search, script) : NULL;
    g_autoptr(Script) shortest =
        script_shrink(brisk && shows_wanted(exam, brisk) ? brisk : script, shows_wanted, exam);
    respell(exam, shortest);
    g_autoptr(Outcome) answer = search_answer(exam->search, shortest, PATIENCE_SHORT);
    Overlooking unavoidable = {exam->witnesses->universal, true};
    g_auto(Symptom) symptom =
        symptom_of(exam->search, exam->program, shortest, answer, PATIENCE_FULL, unavoidable);
    g_auto(Symptom) unsteadiness = symptom_of(exam->search, exam->search->reference, shortest,
                                              answer, PATIENCE_FULL, (Overlooking){0});
    if (!is_wanted(exam, &symptom) || unsteadiness.signature != SIGNATURE_NONE)
        return false;
    guint32 trigger = find_trigger(exam->search, shortest);
    witnesses_add(exam->witnesses,
                  (Witness){g_steal_pointer(&shortest), symptom.signature, trigger});
    return true;
}

// True if it found a new witness, so that the same probe is worth another look.
static bool examine_probe(Examination *exam, const Probe *probe)
{
    Witnesses *witnesses = exam->witnesses;
    g_autoptr(Script) script =
        witnesses_avoid_triggers(witnesses, exam->search->steps, probe->script);
    bool is_whole = script->len == probe->script->len;
    g_autoptr(Outcome) own = is_whole ? NULL : search_answer(exam->search, script, PATIENCE_SHORT);
    const Outcome *answer = is_whole ? probe->answer : own;
    g_auto(Symptom) symptom = look(exam, script, answer);
    if (symptom.signature == SIGNATURE_NONE) {
        exam->known_timeouts += symptom.verdict == VERDICT_TIMEOUT;
        return false;
    }
    if (!is_complete(exam->search, script))
        return false;
    if (symptom.verdict == VERDICT_TIMEOUT && witnesses->patience == PATIENCE_SHORT) {
        g_auto(Symptom) given_time = symptom_of(exam->search, exam->program, script, answer,
                                                PATIENCE_FULL, (Overlooking){0});
        if (given_time.verdict != VERDICT_TIMEOUT) {
            witnesses->patience = PATIENCE_FULL;
            return true;
        }
    }
    bool found = pursue(exam, script, symptom.signature);
    witnesses->false_leads += !found;
    return found;
}

typedef struct {
    const Atlas *atlas;
    const GPtrArray *subjects, *probes;
} Round;

static GVariant *examine_job(Search *search, const void *state, size_t index)
{
    const Round *round = state;
    const Subject *subject = round->subjects->pdata[index];
    Witnesses *witnesses = subject->witnesses;
    g_autoptr(Program) program =
        search_goes_on(search) ? subject_open_program(search, subject) : NULL;
    Examination exam = {search, round->atlas, program, witnesses,
                        .has_one_mistake = subject->mutation != NULL};
    size_t enough = exam.has_one_mistake ? 1 : MAX_WITNESSES;
    for (guint i = 0; program && i < round->probes->len && witnesses->list->len < enough &&
                      witnesses->false_leads < MAX_FALSE_LEADS &&
                      exam.known_timeouts < MAX_KNOWN_TIMEOUTS && search_goes_on(search);)
        i += !examine_probe(&exam, round->probes->pdata[i]);
    return witnesses_to_variant(witnesses);
}

void examine(Search *search, const Atlas *atlas, const GPtrArray *subjects, const GPtrArray *probes)
{
    Jobs jobs = {"Searching", subjects->len, examine_job, &(Round){atlas, subjects, probes}, 1};
    g_autoptr(GPtrArray) found = search_map(search, jobs);
    for (guint i = 0; i < found->len; i++) {
        Subject *subject = subjects->pdata[i];
        witnesses_free(subject->witnesses);
        subject->witnesses = witnesses_from_variant(found->pdata[i]);
    }
}
