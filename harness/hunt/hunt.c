#include "hunt/hunt.h"

#include "base/workers.h"
#include "hunt/examine.h"
#include "hunt/mistakes.h"
#include "hunt/scout.h"
#include "hunt/scratch.h"

// It bounds the memory that one round's scripts take.
#define MAX_ROUND_EFFORT 10

typedef struct {
    const GPtrArray *suspects, *probes;
} Round;

static GVariant *examine_job(Search *search, const void *state, size_t index)
{
    const Round *round = state;
    const Suspect *suspect = round->suspects->pdata[index];
    g_autoptr(Program) program =
        search_goes_on(search) ? suspect_open_program(search, suspect) : NULL;
    if (program)
        examine(search, program, round->probes, suspect->dossier);
    return dossier_to_variant(suspect->dossier);
}

static void examine_class(Search *search, const GPtrArray *suspects, const GPtrArray *probes)
{
    Jobs jobs = {"Searching", suspects->len, examine_job, &(Round){suspects, probes}, 1};
    g_autoptr(GPtrArray) dossiers = search_map(search, jobs);
    for (guint i = 0; i < dossiers->len; i++) {
        Suspect *suspect = suspects->pdata[i];
        dossier_free(suspect->dossier);
        suspect->dossier = dossier_from_variant(dossiers->pdata[i]);
    }
}

// The first rounds are small, so that everyone has been looked at if time runs out.
static void search_class(Search *search, const GPtrArray *suspects, size_t effort)
{
    g_autoptr(Survey) survey = survey_new(search);
    g_autoptr(Scout) scout = scout_new(search, survey);
    size_t scripts = 0;
    for (size_t spent = 0; spent < effort && search_goes_on(search);) {
        size_t portion = MIN(MIN(2 * spent + 1, MAX_ROUND_EFFORT), effort - spent);
        spent += portion;
        g_autoptr(GPtrArray) probes = scout_round(scout, portion);
        for (guint j = 0; j < probes->len; j++)
            scripts += ((const Probe *)probes->pdata[j])->script->len > 0;
        examine_class(search, suspects, probes);
    }
    if (scripts == 0 && !search->cut_short && !search->error)
        fail(&search->error, FAULT_CALLER,
             "%s: the reference crashes, is slow or exits with an error on every input that was "
             "tried; correct `explore`",
             search->grader->suite->path);
}

Hunt *hunt_run(const Suite *suite, Layers layers, const Roster *roster, HuntOptions options,
               GError **error)
{
    g_autoptr(Steps) steps = steps_new(suite, error);
    g_autoptr(Scratch) scratch = steps ? scratch_new(error) : NULL;
    if (!scratch)
        return NULL;
    g_autoptr(Grader) grader = grader_new(suite, layers, scratch->path);
    g_autoptr(Program) reference = grader_build_reference(grader, error);
    if (!reference)
        return NULL;

    g_autoptr(Hunt) hunt = g_new(Hunt, 1);
    *hunt = (Hunt){
        .mistakes = g_ptr_array_new_with_free_func((GDestroyNotify)mistake_free),
        .notes = g_ptr_array_new_with_free_func(g_free),
        .options = options,
        .checker = steps->model.checker,
    };
    for (guint i = 0; i < roster->notes->len; i++)
        g_ptr_array_add(hunt->notes, g_strdup(roster->notes->pdata[i]));

    Search search = {grader, reference, steps, options.seed, .workers = workers_available()};
    g_autoptr(GPtrArray) suspects = suspects_gather(&search, roster, hunt->notes);
    search.deadline_us = g_get_monotonic_time() + options.time_ms * 1000;
    if (suspects->len > 0)
        search_class(&search, suspects, options.effort);
    hunt->searched = suspects->len;
    hunt->cut_short = search.cut_short;
    mistakes_group(&search, suspects, hunt->mistakes);
    if (search.error) {
        g_propagate_error(error, search.error);
        return NULL;
    }
    return g_steal_pointer(&hunt);
}

void hunt_free(Hunt *hunt)
{
    if (!hunt)
        return;
    g_ptr_array_unref(hunt->mistakes);
    g_ptr_array_unref(hunt->notes);
    g_free(hunt);
}
