#include "author/hunt/suspects.h"

#include "base/text.h"
#include "grade/build/needed.h"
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

// In the whole suite, or in `only` one case of it.
static Standing grade(Search *search, const Submission *submission, const Case *only)
{
    GradeOptions options = {.only_cases = only ? (char *[]){only->name, NULL} : NULL};
    g_autoptr(Result) result =
        search->error ? NULL
                      : grade_submission(search->stored, submission, &options, &search->error);
    if (result && result->error)
        fail(&search->error, FAULT_HOST, "%s", result->error);
    size_t passed = 0;
    FOR_EACH (const CaseResult *, each, result ? result->cases : NULL)
        passed += each->verdict == VERDICT_PASS;
    if (!result || search->error || (result->build_message && passed == 0))
        return STANDING_NOT_BUILT;
    bool is_perfect = only ? passed == result->cases->len : result_is_perfect(result);
    return passed == 0  ? STANDING_FAILS_EVERY_CASE
           : is_perfect ? STANDING_FULL_MARKS
                        : STANDING_LOSES_POINTS;
}

// It takes the submission.
static void add_suspect(Search *search, GPtrArray *suspects, Suspect suspect,
                        Submission *submission)
{
    suspect.submission = arena_keep(search->arena, submission, (GDestroyNotify)submission_free);
    g_ptr_array_add(suspects,
                    arena_keep(search->arena, g_memdup2(&suspect, sizeof suspect), g_free));
}

// The workers have built them, so the store has them.
GPtrArray *suspects_to_search(Search *search, const GPtrArray *suspects, GPtrArray *notes)
{
    GPtrArray *ready = arena_array(search->arena);
    const BuildSettings *build = search->model->settings.build;
    FOR_EACH (Suspect *, suspect, suspects) {
        g_auto(Choice) choice = {0};
        Candidates candidates = {search->stored->suite, build, suspect->submission->files,
                                 .named = suspect->submission->program};
        if (search->error || (suspect->mutation && suspect->is_found) ||
            !choose_program(&search->stored->judge, &candidates, &choice, &search->error))
            continue;
        *suspect = (Suspect){suspect->student,
                             suspect->mutation,
                             suspect->submission,
                             suspect->standing,
                             suspect->is_found,
                             .program = arena_keep(search->arena, g_steal_pointer(&choice.program),
                                                   (GDestroyNotify)program_free)};
        if (!suspect->program->problem)
            g_ptr_array_add(ready, suspect);
        else if (suspect->student)
            strings_add(notes, "%s was not searched: there is no %s that builds",
                        suspect->student->id, build->program ?: "program");
    }
    return ready;
}

static void grade_job(Search *search, const void *state, size_t index, void *standing)
{
    const Roster *roster = state;
    g_autoptr(Submission) submission =
        roster_load(roster, roster->students->pdata[index], &search->error);
    *(Standing *)standing = grade(search, submission, NULL);
}

void suspects_from_class(Search *search, const Roster *roster, GPtrArray *suspects,
                         GPtrArray *notes)
{
    for (guint i = 0; i < roster->notes->len; i++)
        g_ptr_array_add(notes, g_strdup(roster->notes->pdata[i]));
    Jobs jobs = {"Building", roster->students->len, grade_job, roster, sizeof(Standing)};
    g_autofree Standing *standings = search_map(search, jobs);
    for (guint i = 0; i < jobs.count && !search->error; i++) {
        Suspect suspect = {.student = roster->students->pdata[i], .standing = standings[i]};
        g_autoptr(Submission) submission = roster_load(roster, suspect.student, &search->error);
        if (submission && suspect.standing != STANDING_NOT_BUILT)
            add_suspect(search, suspects, suspect, g_steal_pointer(&submission));
        else if (submission)
            strings_add(notes, "%s was not searched: %s", suspect.student->id,
                        submission->problem ?: "there is no program that builds");
    }
}

static Submission *plant(const Submission *reference, const Mutation *mutation)
{
    Submission *mutant = g_new(Submission, 1);
    *mutant = (Submission){g_strdup(reference->label), fileset_overlay(reference->files, NULL),
                           .notes = g_ptr_array_new()};
    g_autoptr(GBytes) changed = mutation_apply(mutation);
    fileset_put(mutant->files, mutation->file->name, changed);
    return mutant;
}

// The first case that it fails, or NULL. Each case has at most this time while it is graded.
static const Case *first_failed(Search *search, const Submission *submission, int64_t patience_ms,
                                Standing *standing)
{
    const GPtrArray *cases = search->grader->suite->cases;
    FOR_EACH (Case *, test, cases) {
        int64_t own_ms = test->run.limits.cpu_ms;
        test->run.limits.cpu_ms = MIN(own_ms, patience_ms);
        *standing = grade(search, submission, test);
        test->run.limits.cpu_ms = own_ms;
        if (*standing != STANDING_FULL_MARKS)
            return test;
    }
    return NULL;
}

typedef struct {
    const Submission *reference;
    GPtrArray *chosen; // of Mutation
    int64_t patience_ms;
} Planting;

static void plant_job(Search *search, const void *state, size_t index, void *standing)
{
    const Planting *planting = state;
    g_autoptr(Submission) mutant = plant(planting->reference, planting->chosen->pdata[index]);
    *(Standing *)standing = STANDING_NOT_BUILT;
    if (search_goes_on(search))
        first_failed(search, mutant, planting->patience_ms, standing);
}

// The contents of the reference's own files that some case's program needs. A change to any other
// would never show.
static GHashTable *list_needed(Search *search)
{
    GHashTable *contents = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    g_autoptr(GHashTable) builds = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Case *, test, search->grader->suite->cases) {
        if (case_is_group(test) || !g_hash_table_add(builds, (void *)test->build))
            continue;
        const Program *program = grader_reference(search->stored, test->build, NULL);
        if (!program)
            continue;
        g_autoptr(GPtrArray) used = recipe_files_in_use(program->recipe),
                             needed = needed_files(program, used);
        FOR_EACH_FILE (file, program->recipe->own_files)
            if (program->recipe->kind != RECIPE_SOURCES ||
                g_ptr_array_find_with_equal_func(needed, file->name, g_str_equal, NULL))
                g_hash_table_add(contents, file->content);
    }
    return contents;
}

// A fair sample, in the order of the source.
static GPtrArray *choose_mutations(Search *search, const Submission *reference,
                                   const Language *language, GPtrArray *notes)
{
    GArray *all = mutations_list(reference->files, language);
    arena_keep(search->arena, all, (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) needed = list_needed(search);
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (g_hash_table_contains(needed, g_array_index(all, Mutation, i).file->content))
            g_ptr_array_add(chosen, &g_array_index(all, Mutation, i));
    guint possible = chosen->len;
    while (chosen->len > MUTANTS_PER_EFFORT * search->effort)
        g_ptr_array_remove_index(chosen, search_below(search, chosen->len));
    g_autofree char *name = text_label(search->grader->suite->reference);
    if (possible == 0)
        strings_add(notes,
                    "No mistake could be planted, since %s has no source in C, "
                    "C++, Java or Python that can be changed. The cases only "
                    "cover what it does.",
                    name);
    else if (chosen->len < possible)
        strings_add(notes,
                    "%u of %u possible changes were tried. A larger --effort "
                    "tries more, and another --seed others.",
                    chosen->len, possible);
    return chosen;
}

size_t suspects_from_mutants(Search *search, const Language *language, GPtrArray *suspects,
                             GPtrArray *notes)
{
    Submission *reference =
        submission_load((char *[]){search->grader->suite->reference, NULL}, NULL, &search->error);
    arena_keep(search->arena, reference, (GDestroyNotify)submission_free);
    Standing standing;
    bool is_quick = !first_failed(search, reference, PATIENCE_SHORT_MS / 3, &standing);
    const Case *failed =
        is_quick ? NULL : first_failed(search, reference, PATIENCE_FULL_MS, &standing);
    if (failed && !search->error)
        fail(&search->error, FAULT_CALLER,
             "the reference fails case %s, and so would every change to it; see `pegmark verify`",
             failed->name);
    if (search->error)
        return 0;
    g_autoptr(GPtrArray) chosen = choose_mutations(search, reference, language, notes);
    Planting planting = {reference, chosen, is_quick ? PATIENCE_SHORT_MS : PATIENCE_FULL_MS};
    gint64 deadline_us = search_ration(search, SHARE_FOR_PLANTING);
    g_autofree Standing *standings = search_map(
        search, (Jobs){"Planting mistakes", chosen->len, plant_job, &planting, sizeof(Standing)});
    search->deadline_us = deadline_us;
    size_t caught = 0;
    for (guint i = 0; i < chosen->len && !search->error; i++) {
        if (standings[i] == STANDING_FULL_MARKS)
            add_suspect(search, suspects, (Suspect){.mutation = chosen->pdata[i]},
                        plant(reference, chosen->pdata[i]));
        else
            caught += standings[i] != STANDING_NOT_BUILT;
    }
    return caught;
}
