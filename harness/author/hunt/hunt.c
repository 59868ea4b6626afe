#include "author/hunt/hunt.h"

#include "author/hunt/examine.h"
#include "author/hunt/grouping.h"
#include "author/hunt/no_class.h"
#include "author/hunt/probes.h"
#include "author/hunt/scratch.h"
#include "base/system/workers.h"
#include "base/text.h"
#include "run/store/runners.h"

// With a class the atlas only sharpens the sweeps.
#define SHARE_FOR_ATLAS 0.5

static void hunt_class(Hunt *hunt, Search *search, const Roster *roster)
{
    for (guint i = 0; i < roster->notes->len; i++)
        g_ptr_array_add(hunt->notes, g_strdup(roster->notes->pdata[i]));
    subjects_gather(search, roster, hunt->subjects, hunt->notes);
    if (hunt->subjects->len == 0)
        return;

    search_allow(search, hunt->options.time_ms);
    size_t effort = hunt->options.effort;
    g_autoptr(Survey) survey = survey_new(search);
    gint64 deadline_us = search_ration(search, SHARE_FOR_ATLAS);
    g_autoptr(Atlas) atlas = survey->dull->len ? atlas_new(search, survey, effort) : NULL;
    search->deadline_us = deadline_us;
    g_autoptr(ProbeMaker) maker = probe_maker_new(search, survey, atlas, effort);
    for (GPtrArray *probes; (probes = probe_maker_round(maker)); g_ptr_array_unref(probes))
        examine(search, atlas, hunt->subjects, probes);

    deviations_merge(search, survey, grouping_examples(search, hunt->subjects), hunt->deviations);
    for (guint i = 0; i < hunt->deviations->len; i++) {
        const Deviation *deviation = hunt->deviations->pdata[i];
        g_autofree char *description = g_strdup_printf(
            "Found by hunt in %u of %u submissions", deviation->subjects->len, hunt->subjects->len);
        proposals_add(hunt->proposals, search, deviation->script, description);
    }
}

Hunt *hunt_run(const Suite *suite, Runner *runner, const Roster *roster, HuntOptions options,
               GError **error)
{
    g_autoptr(Hunt) hunt = g_new(Hunt, 1);
    *hunt = (Hunt){
        .options = options,
        .model = model_new(suite),
        .subjects = subjects_new(),
        .deviations = g_ptr_array_new_with_free_func((GDestroyNotify)deviation_free),
        .proposals = proposals_new(),
        .notes = g_ptr_array_new_with_free_func(g_free),
    };
    g_autoptr(GError) no_steps = NULL;
    hunt->steps = steps_new(suite, hunt->model, roster ? error : &no_steps);
    if (no_steps)
        g_ptr_array_add(hunt->notes, text_label(no_steps->message));
    g_autoptr(Scratch) scratch = hunt->steps || no_steps ? scratch_new(error) : NULL;
    if (!scratch)
        return NULL;
    g_autoptr(RunStore) store = run_store_open(scratch->path, "");
    g_autoptr(Runner) caching = caching_runner_new(store, runner, HOST_QUIET);
    g_auto(Grader) grader = grader_for(suite, runner);
    g_auto(Grader) builder = grader_for(suite, caching);
    // Where only unit tests run it, the reference need not be a whole program.
    const BuildSettings *build =
        hunt->steps ? &suite->build : ((const Case *)suite->cases->pdata[0])->build;
    const Program *reference = grader_reference(&builder, build, error);
    if (!reference)
        return NULL;

    g_auto(Search) search = {&grader,
                             &builder,
                             scratch->path,
                             reference,
                             hunt->model,
                             hunt->steps,
                             options.seed,
                             .workers = workers_available(),
                             .answers = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                                              (GDestroyNotify)g_bytes_unref,
                                                              (GDestroyNotify)g_variant_unref)};
    if (roster)
        hunt_class(hunt, &search, roster);
    else
        hunt_without_class(hunt, &search);
    if (search.is_unsteady)
        g_ptr_array_add(hunt->notes, g_strdup("Some inputs could not be used, since the reference "
                                              "answers them differently each time."));
    hunt->cut_short = search.cut_short;
    if (search.error) {
        g_propagate_error(error, g_steal_pointer(&search.error));
        return NULL;
    }
    return g_steal_pointer(&hunt);
}

void hunt_free(Hunt *hunt)
{
    g_ptr_array_unref(hunt->deviations);
    g_ptr_array_unref(hunt->proposals);
    g_ptr_array_unref(hunt->subjects);
    g_ptr_array_unref(hunt->notes);
    g_clear_pointer(&hunt->mutants, mutants_free);
    g_clear_pointer(&hunt->steps, steps_free);
    model_free(hunt->model);
    g_free(hunt);
}

GPtrArray *hunt_unexposed(const Hunt *hunt)
{
    GPtrArray *rest = g_ptr_array_new();
    g_ptr_array_extend(rest, hunt->subjects, NULL, NULL);
    for (guint i = 0; i < hunt->deviations->len; i++) {
        const GPtrArray *shown = ((const Deviation *)hunt->deviations->pdata[i])->subjects;
        for (guint j = 0; j < shown->len; j++)
            g_ptr_array_remove(rest, shown->pdata[j]);
    }
    return rest;
}
