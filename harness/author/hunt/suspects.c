#include "author/hunt/suspects.h"

#include "base/text.h"
#include "grade/grade.h"

#define MUTANTS_PER_EFFORT 12
#define SHARE_FOR_PLANTING 0.5

GPtrArray *suspects_with(const GPtrArray *suspects, Standing standing)
{
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < suspects->len; i++)
        if (((const Suspect *)suspects->pdata[i])->standing == standing)
            g_ptr_array_add(chosen, suspects->pdata[i]);
    return chosen;
}

// The whole suite, or `only` one case of it. NULL after an error.
static Result *grade(Search *search, const Submission *submission, const Case *only)
{
    char *names[] = {only ? only->name : NULL, NULL};
    GradeOptions options = {.only_cases = only ? names : NULL};
    g_autoptr(Result) result =
        submission && !search->error
            ? grade_submission(search->stored, submission, &options, &search->error)
            : NULL;
    if (result && result->error)
        fail(&search->error, FAULT_HOST, "%s", result->error);
    return search->error ? NULL : g_steal_pointer(&result);
}

static size_t count_passed(const Result *result)
{
    size_t count = 0;
    for (guint i = 0; i < result->cases->len; i++)
        count += ((const CaseResult *)result->cases->pdata[i])->verdict == VERDICT_PASS;
    return count;
}

// The workers have built it, so the store has it. False if there is no program to run.
static bool add_suspect(Search *search, GPtrArray *suspects, Suspect suspect,
                        const Submission *submission)
{
    Program *program = search->model->can_judge ? search_build(search, submission) : NULL;
    suspect.program = arena_keep(search->arena, program, (GDestroyNotify)program_free);
    suspect.first_failed = SIZE_MAX;
    if (program && program->problem)
        return false;
    g_ptr_array_add(suspects,
                    arena_keep(search->arena, g_memdup2(&suspect, sizeof suspect), g_free));
    return true;
}

static void grade_job(Search *search, const void *state, size_t index, GArray *standing)
{
    const Roster *roster = state;
    g_autoptr(Submission) submission =
        roster_load(roster, roster->students->pdata[index], &search->error);
    g_autoptr(Result) result = grade(search, submission, NULL);
    if (result && !result->build_message)
        g_array_append_vals(standing,
                            &(Standing){count_passed(result) == 0   ? STANDING_FAILS_EVERY_CASE
                                        : result_is_perfect(result) ? STANDING_FULL_MARKS
                                                                    : STANDING_LOSES_POINTS},
                            1);
}

void suspects_from_class(Search *search, const Roster *roster, GPtrArray *suspects,
                         GPtrArray *notes)
{
    for (guint i = 0; i < roster->notes->len; i++)
        g_ptr_array_add(notes, g_strdup(roster->notes->pdata[i]));
    Jobs jobs = {"Building", roster->students->len, grade_job, roster, sizeof(Standing)};
    g_autoptr(GPtrArray) standings = search_map(search, jobs);
    for (guint i = 0; i < standings->len && !search->error; i++) {
        const GArray *standing = standings->pdata[i];
        Suspect suspect = {.student = roster->students->pdata[i],
                           .standing = standing->len ? g_array_index(standing, Standing, 0) : 0};
        g_autoptr(Submission) submission = roster_load(roster, suspect.student, &search->error);
        if (submission && !(standing->len && add_suspect(search, suspects, suspect, submission)))
            g_ptr_array_add(
                notes, g_strdup_printf("%s was not searched: %s", suspect.student->id,
                                       submission->problem ?: "there is no program that builds"));
    }
}

typedef struct {
    const Submission *reference;
    GPtrArray *chosen; // of Mutation
    bool is_quick;     // the reference needs a small part of PATIENCE_SHORT_MS on every case
} Planting;

static Submission *plant(const Submission *reference, const Mutation *mutation)
{
    Submission *mutant = g_new(Submission, 1);
    *mutant = (Submission){g_strdup(reference->label), fileset_overlay(reference->files, NULL),
                           .notes = g_ptr_array_new()};
    g_autoptr(GBytes) changed = mutation_apply(mutation);
    fileset_put(mutant->files, mutation->file->name, changed);
    return mutant;
}

// Whether the program passes the cases that have the model's settings, each in this time.
static bool passes_within(Search *search, const Program *program, int64_t patience_ms)
{
    bool passes = true;
    for (guint i = 0; passes && i < search->model->cases->len; i++) {
        const Case *test = search->model->cases->pdata[i];
        g_autoptr(Outcome) outcome =
            search_run(search, search->grader, program, *test, patience_ms);
        g_auto(Judgement) judgement = search_judge(search, test, outcome);
        passes = judgement.verdict == VERDICT_PASS;
    }
    return passes;
}

// The first case that it fails, or NULL. Those of the model are left out if they have been `tried`.
static const Case *first_failed(Search *search, const Submission *submission, bool tried,
                                bool *builds)
{
    const GPtrArray *cases = search->grader->suite->cases;
    for (guint i = 0; i < cases->len; i++) {
        if (tried && g_ptr_array_find(search->model->cases, cases->pdata[i], NULL))
            continue;
        g_autoptr(Result) result = grade(search, submission, cases->pdata[i]);
        *builds = result && !result->build_message;
        if (!*builds || count_passed(result) < result->cases->len)
            return cases->pdata[i];
    }
    return NULL;
}

// The result is whether it is caught; there is none if it does not build.
static void plant_job(Search *search, const void *state, size_t index, GArray *result)
{
    const Planting *planting = state;
    if (!search_goes_on(search))
        return;
    g_autoptr(Submission) mutant = plant(planting->reference, planting->chosen->pdata[index]);
    g_autoptr(Program) program = planting->is_quick ? search_build(search, mutant) : NULL;
    bool builds = !program || !program->problem;
    bool is_caught = !builds || (program && !passes_within(search, program, PATIENCE_SHORT_MS)) ||
                     first_failed(search, mutant, planting->is_quick, &builds);
    g_array_append_vals(result, &is_caught, builds);
}

// The instructor's files are laid over the reference's own, which would undo a change to those.
static bool is_given(const Suite *suite, const char *name)
{
    for (guint i = 0; i < suite->cases->len; i++)
        if (fileset_get(((const Case *)suite->cases->pdata[i])->build->files, name))
            return true;
    return false;
}

// A fair sample, in the order of the source.
static GPtrArray *choose_mutations(Search *search, const Submission *reference, GPtrArray *notes)
{
    GArray *all = mutations_list(
        reference->files, search->model->can_judge ? search->reference->recipe->language : NULL);
    arena_keep(search->arena, all, (GDestroyNotify)g_array_unref);
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (!is_given(search->grader->suite, g_array_index(all, Mutation, i).file->name))
            g_ptr_array_add(chosen, &g_array_index(all, Mutation, i));
    guint possible = chosen->len;
    while (chosen->len > MUTANTS_PER_EFFORT * search->effort)
        g_ptr_array_remove_index(chosen, search_below(search, chosen->len));
    g_autofree char *name = text_label(search->grader->suite->reference);
    if (possible == 0)
        g_ptr_array_add(notes,
                        g_strdup_printf("No mistake could be planted, since %s has no source in C, "
                                        "C++, Java or Python that can be changed. The cases only "
                                        "cover what it does.",
                                        name));
    else if (chosen->len < possible)
        g_ptr_array_add(notes,
                        g_strdup_printf("%u of %u possible changes were tried. A larger --effort "
                                        "tries more, and another --seed others.",
                                        chosen->len, possible));
    return chosen;
}

MutantCounts suspects_from_mutants(Search *search, GPtrArray *suspects, GPtrArray *notes)
{
    MutantCounts counts = {0};
    Submission *reference =
        submission_load((char *[]){search->grader->suite->reference, NULL}, NULL, &search->error);
    arena_keep(search->arena, reference, (GDestroyNotify)submission_free);
    bool builds;
    const Case *failed = first_failed(search, reference, false, &builds);
    if (failed && !search->error)
        fail(&search->error, FAULT_CALLER,
             "the reference fails case %s, and so would every change to it; see `pegmark verify`",
             failed->name);
    if (search->error)
        return counts;
    g_autoptr(GPtrArray) chosen = choose_mutations(search, reference, notes);
    Planting planting = {reference, chosen,
                         search->model->cases->len > 0 &&
                             passes_within(search, search->reference, PATIENCE_SHORT_MS / 3)};
    gint64 deadline_us = search_ration(search, SHARE_FOR_PLANTING);
    g_autoptr(GPtrArray) results = search_map(
        search, (Jobs){"Planting mistakes", chosen->len, plant_job, &planting, sizeof(bool)});
    search->deadline_us = deadline_us;
    for (guint i = 0; i < results->len; i++) {
        const GArray *result = results->pdata[i];
        bool passes = result->len > 0 && !g_array_index(result, bool, 0);
        g_autoptr(Submission) mutant = passes ? plant(reference, chosen->pdata[i]) : NULL;
        counts.made += result->len;
        counts.caught += result->len > 0 && !passes;
        if (passes)
            add_suspect(search, suspects, (Suspect){.mutation = chosen->pdata[i]}, mutant);
    }
    return counts;
}
