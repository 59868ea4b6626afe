#include "author/hunt/subject.h"

#include "grade/result/ledger.h"

// Why it is left out, if it is; and its Standing.
#define STANDING_VARIANT "(msu)"

static void subject_free(gpointer subject)
{
    witnesses_free(((Subject *)subject)->witnesses);
    g_free(subject);
}

GPtrArray *subjects_new(void)
{
    return g_ptr_array_new_with_free_func(subject_free);
}

void subjects_add(GPtrArray *subjects, Subject subject)
{
    subject.number = subjects->len;
    subject.witnesses = witnesses_new();
    g_ptr_array_add(subjects, g_memdup2(&subject, sizeof subject));
}

GPtrArray *subjects_with(const GPtrArray *subjects, Standing standing)
{
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < subjects->len; i++)
        if (((const Subject *)subjects->pdata[i])->standing == standing)
            g_ptr_array_add(chosen, subjects->pdata[i]);
    return chosen;
}

static Standing standing_of(const Result *result)
{
    for (guint i = 0; i < result->cases->len; i++)
        if (((const CaseResult *)result->cases->pdata[i])->verdict == VERDICT_PASS)
            return result_is_perfect(result) ? STANDING_FULL_MARKS : STANDING_LOSES_POINTS;
    return STANDING_FAILS_EVERY_CASE;
}

static GVariant *grade_job(Search *search, const void *state, size_t index)
{
    const Roster *roster = state;
    g_autoptr(Submission) submission =
        roster_load(roster, roster->students->pdata[index], &search->error);
    g_autoptr(Result) result = submission ? search_grade(search, submission, NULL) : NULL;
    const char *reason = NULL;
    if (result && result->build_message)
        reason = submission->problem ? submission->problem : "there is no program that builds";
    return g_variant_new(STANDING_VARIANT, reason, result ? standing_of(result) : 0);
}

void subjects_gather(Search *search, const Roster *roster, GPtrArray *subjects, GPtrArray *notes)
{
    Jobs jobs = {"Building", roster->students->len, grade_job, roster, 1};
    g_autoptr(GPtrArray) standings = search_map(search, jobs);
    for (guint i = 0; i < standings->len; i++) {
        Subject subject = {.roster = roster, .student = roster->students->pdata[i]};
        const char *reason;
        g_variant_get(standings->pdata[i], "(m&su)", &reason, &subject.standing);
        if (reason)
            g_ptr_array_add(
                notes, g_strdup_printf("%s was not searched: %s", subject.student->id, reason));
        else
            subjects_add(subjects, subject);
    }
}

Submission *subject_load(Search *search, const Subject *subject)
{
    if (subject->student)
        return roster_load(subject->roster, subject->student, &search->error);
    Submission *mutant = g_new(Submission, 1);
    *mutant =
        (Submission){g_strdup(subject->reference->label),
                     fileset_overlay(subject->reference->files, NULL), .notes = g_ptr_array_new()};
    g_autoptr(GBytes) changed = mutation_apply(subject->mutation);
    fileset_put(mutant->files, subject->mutation->file->name, changed);
    return mutant;
}

Program *subject_open_program(Search *search, const Subject *subject)
{
    g_autoptr(Submission) submission = subject_load(search, subject);
    g_autoptr(Program) program =
        submission ? grader_build(search->builder, submission, &search->error) : NULL;
    if (program && program->problem) {
        fail(&search->error, FAULT_HOST, "the program of %s built before, but no longer does",
             subject->student ? subject->student->id : "a mutant");
        return NULL;
    }
    return g_steal_pointer(&program);
}

typedef struct {
    const GPtrArray *subjects;
    const Script *script;
    const Outcome *answer;
} Ordeal;

static GVariant *fails_job(Search *search, const void *state, size_t index)
{
    const Ordeal *ordeal = state;
    g_autoptr(Program) program = subject_open_program(search, ordeal->subjects->pdata[index]);
    g_auto(Symptom) symptom =
        symptom_of(search, program, ordeal->script, program ? ordeal->answer : NULL, PATIENCE_FULL,
                   (Overlooking){0});
    return g_variant_new_boolean(symptom.signature != SIGNATURE_NONE);
}

bool subjects_all_fail(Search *search, const GPtrArray *subjects, const Script *script)
{
    g_autoptr(Outcome) answer = search_answer(search, script, PATIENCE_SHORT);
    if (!answer)
        return false;
    Jobs jobs = {"Joining inputs", subjects->len, fails_job, &(Ordeal){subjects, script, answer},
                 1};
    g_autoptr(GPtrArray) results = search_map(search, jobs);
    for (guint i = 0; i < results->len; i++)
        if (!g_variant_get_boolean(results->pdata[i]))
            return false;
    return !search->error;
}
