#include "hunt/hunt.h"

#include "hunt/deviations.h"
#include "hunt/examine.h"
#include "hunt/probes.h"
#include "hunt/scratch.h"
#include "store/runners.h"
#include "system/workers.h"

// It bounds the memory that one round's scripts take.
#define MAX_ROUND_EFFORT 10

typedef struct {
    const GPtrArray *subjects, *probes;
} Round;

static GVariant *examine_job(Search *search, const void *state, size_t index)
{
    const Round *round = state;
    const Subject *subject = round->subjects->pdata[index];
    g_autoptr(Program) program =
        search_goes_on(search) ? subject_open_program(search, subject) : NULL;
    if (program)
        examine(search, program, round->probes, subject->witnesses);
    return witnesses_to_variant(subject->witnesses);
}

static void examine_class(Search *search, const GPtrArray *subjects, const GPtrArray *probes)
{
    Jobs jobs = {"Searching", subjects->len, examine_job, &(Round){subjects, probes}, 1};
    g_autoptr(GPtrArray) found = search_map(search, jobs);
    for (guint i = 0; i < found->len; i++) {
        Subject *subject = subjects->pdata[i];
        witnesses_free(subject->witnesses);
        subject->witnesses = witnesses_from_variant(found->pdata[i]);
    }
}

// The first rounds are small, so that everyone has been looked at if time runs out.
static void search_class(Search *search, const GPtrArray *subjects, size_t effort)
{
    g_autoptr(Survey) survey = survey_new(search);
    g_autoptr(ProbeMaker) maker = probe_maker_new(search, survey);
    size_t scripts = 0;
    for (size_t spent = 0; spent < effort && search_goes_on(search);) {
        size_t portion = MIN(MIN(2 * spent + 1, MAX_ROUND_EFFORT), effort - spent);
        spent += portion;
        g_autoptr(GPtrArray) probes = probe_maker_round(maker, portion);
        for (guint j = 0; j < probes->len; j++)
            scripts += ((const Probe *)probes->pdata[j])->script->len > 0;
        examine_class(search, subjects, probes);
    }
    if (scripts == 0 && !search->cut_short && !search->error)
        fail(&search->error, FAULT_CALLER,
             "%s: the reference crashes, is slow or exits with an error on every input that was "
             "tried; correct `explore`",
             search->grader->suite->path);
}

Hunt *hunt_run(const Suite *suite, Runner *runner, const Roster *roster, HuntOptions options,
               GError **error)
{
    g_autoptr(Steps) steps = steps_new(suite, error);
    g_autoptr(Scratch) scratch = steps ? scratch_new(error) : NULL;
    if (!scratch)
        return NULL;
    g_autoptr(RunStore) store = run_store_open(scratch->path, "");
    g_autoptr(Runner) caching = caching_runner_new(store, runner, HOST_QUIET);
    g_auto(Grader) grader = grader_for(suite, runner);
    g_auto(Grader) builder = grader_for(suite, caching);
    g_autoptr(Program) reference = grader_build_reference(&grader, error);
    if (!reference)
        return NULL;

    g_autoptr(Hunt) hunt = g_new(Hunt, 1);
    *hunt = (Hunt){
        .deviations = g_ptr_array_new_with_free_func((GDestroyNotify)deviation_free),
        .notes = g_ptr_array_new_with_free_func(g_free),
        .options = options,
        .checker = steps->model.checks.checker,
    };
    for (guint i = 0; i < roster->notes->len; i++)
        g_ptr_array_add(hunt->notes, g_strdup(roster->notes->pdata[i]));

    Search search = {&grader,
                     &builder,
                     scratch->path,
                     reference,
                     steps,
                     options.seed,
                     .workers = workers_available()};
    g_autoptr(GPtrArray) subjects = subjects_gather(&search, roster, hunt->notes);
    search.deadline_us = g_get_monotonic_time() + options.time_ms * 1000;
    if (subjects->len > 0)
        search_class(&search, subjects, options.effort);
    hunt->searched = subjects->len;
    hunt->cut_short = search.cut_short;
    deviations_group(&search, subjects, hunt->deviations);
    if (search.error) {
        g_propagate_error(error, search.error);
        return NULL;
    }
    return g_steal_pointer(&hunt);
}

void hunt_free(Hunt *hunt)
{
    g_ptr_array_unref(hunt->deviations);
    g_ptr_array_unref(hunt->notes);
    g_free(hunt);
}
