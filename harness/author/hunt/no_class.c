#include "author/hunt/no_class.h"

#include "author/hunt/cover.h"
#include "author/hunt/examine.h"
#include "author/hunt/grouping.h"
#include "author/hunt/probes.h"
#include "base/text.h"

#define MUTANTS_PER_EFFORT 12
#define SHARE_FOR_EXPLORING 0.5 // of the time

// Most mutants that get as far as the probes are no mistakes at all, and so run on every one.
#define MUTANT_EFFORT_DIVISOR 5
#define MAX_LEG_PROBES 20

// Returns the probes of the first rounds. `scripts` gets the novel ones of every round.
static GPtrArray *explore(Search *search, const Atlas *atlas, size_t effort, GPtrArray *scripts)
{
    GPtrArray *kept = probes_new();
    g_autoptr(ProbeMaker) maker = probe_maker_new(search, atlas->survey, atlas, effort);
    for (GPtrArray *probes; (probes = probe_maker_round(maker));) {
        for (guint i = 0; i < probes->len; i++)
            if (((const Probe *)probes->pdata[i])->is_novel)
                g_ptr_array_add(scripts, script_copy(((const Probe *)probes->pdata[i])->script));
        if (kept->len == 0 || probe_maker_spent(maker) <= effort / MUTANT_EFFORT_DIVISOR)
            g_ptr_array_extend_and_steal(kept, probes);
        else
            g_ptr_array_unref(probes);
    }
    return kept;
}

static void plant_mistakes(Hunt *hunt, Search *search)
{
    Mutants *mutants = hunt->mutants;
    size_t wanted = MUTANTS_PER_EFFORT * hunt->options.effort, all = mutants->mutations->len;
    mutants_plant(mutants, search, wanted, hunt->subjects);
    g_autofree char *reference = text_label(search->grader->suite->reference);
    if (all == 0)
        g_ptr_array_add(hunt->notes,
                        g_strdup_printf("No mistake could be planted, since %s has no source in C, "
                                        "C++, Java or Python that can be changed. The cases only "
                                        "cover what it does.",
                                        reference));
    else if (wanted < all)
        g_ptr_array_add(hunt->notes,
                        g_strdup_printf("%zu of %zu possible changes were tried. A larger --effort "
                                        "tries more, and another --seed others.",
                                        mutants->tried, all));
}

static GPtrArray *probes_of(const GPtrArray *proposals, Search *search)
{
    GPtrArray *probes = probes_new();
    for (guint i = 0; i < proposals->len; i++) {
        const Script *script = ((const Proposal *)proposals->pdata[i])->script;
        probes_add(probes, script_copy(script), search_answer(search, script, PATIENCE_FULL),
                   false);
    }
    return probes;
}

// The legs of the atlas, as far as they keep out of dead ends. A mutant is tried on these before
// the other probes, so that its case enters a dead end only if it must.
static GPtrArray *probes_of_legs(const Atlas *atlas, Search *search)
{
    GPtrArray *probes = probes_new();
    const Script *resets = atlas->survey->resets;
    for (guint next = 0; next < atlas->legs->len && probes->len < MAX_LEG_PROBES;) {
        Script *script = script_new();
        do {
            const Leg *leg = &g_array_index(atlas->legs, Leg, next);
            g_autoptr(Script) path = atlas_path(atlas, leg, atlas_before_dead_end(atlas, leg));
            if (script->len > 0 && script->len + 1 + path->len > search->steps->max_length)
                break;
            if (script->len > 0)
                script_add(script, script_at(resets, 0));
            script_add_all(script, path);
        } while (++next < atlas->legs->len && resets->len > 0);
        probes_add(probes, script, search_answer(search, script, PATIENCE_SHORT), false);
    }
    return probes;
}

// Few cases for the findings that show one of `uncovered`: each joins as many inputs as it can.
static void propose_for_mutants(Hunt *hunt, Search *search, const Survey *survey,
                                const GPtrArray *uncovered)
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (guint i = 0; i < hunt->deviations->len; i++) {
        const Deviation *deviation = hunt->deviations->pdata[i];
        bool is_needed = false;
        for (guint j = 0; j < deviation->subjects->len; j++)
            is_needed |=
                g_ptr_array_find((GPtrArray *)uncovered, deviation->subjects->pdata[j], NULL);
        if (is_needed)
            g_ptr_array_add(left, (gpointer)deviation);
    }
    while (left->len > 0) {
        const Deviation *first = g_ptr_array_steal_index(left, 0);
        g_autoptr(Script) script = script_copy(first->script);
        g_autoptr(GPtrArray) caught = g_ptr_array_copy(first->subjects, NULL, NULL);
        for (guint i = 0; i < left->len; i++) {
            const Deviation *next = left->pdata[i];
            guint before = caught->len;
            g_ptr_array_extend(caught, next->subjects, NULL, NULL);
            if (subjects_all_fail(search, next->subjects, script) ||
                deviations_join(search, survey, script, next->script, caught))
                g_ptr_array_remove_index(left, i--);
            else
                g_ptr_array_set_size(caught, (int)before);
        }
        g_autofree char *description = g_strdup_printf("Catches %u mistake%s that hunt planted",
                                                       caught->len, text_plural(caught->len));
        proposals_add(hunt->proposals, search, script, description);
    }
}

void hunt_without_class(Hunt *hunt, Search *search)
{
    if (!(hunt->mutants = mutants_new(search)))
        return;
    search_allow(search, hunt->options.time_ms);
    if (!hunt->steps) {
        plant_mistakes(hunt, search);
        return;
    }
    search->must_end = reference_ends_every_case(search);
    gint64 deadline_us = search_ration(search, SHARE_FOR_EXPLORING);
    g_autoptr(Survey) survey = survey_new(search);
    g_autoptr(Atlas) atlas = atlas_new(search, survey, hunt->options.effort);
    g_autoptr(GPtrArray) novel = scripts_new();
    g_autoptr(GPtrArray) probes = explore(search, atlas, hunt->options.effort, novel);
    search->deadline_us = deadline_us;
    atlas_add(atlas, novel);
    cover_propose(atlas, hunt->proposals, hunt->notes);
    plant_mistakes(hunt, search);
    if (hunt->subjects->len == 0)
        return;

    g_autoptr(GPtrArray) covering = probes_of(hunt->proposals, search);
    examine(search, atlas, hunt->subjects, covering);
    g_autoptr(GPtrArray) uncovered = g_ptr_array_new();
    for (guint i = 0; i < hunt->subjects->len; i++)
        if (((const Subject *)hunt->subjects->pdata[i])->witnesses->list->len == 0)
            g_ptr_array_add(uncovered, hunt->subjects->pdata[i]);
    g_autoptr(GPtrArray) legs = probes_of_legs(atlas, search);
    examine(search, atlas, uncovered, legs);
    examine(search, atlas, uncovered, probes);
    deviations_merge(search, NULL, grouping_examples(search, hunt->subjects), hunt->deviations);
    propose_for_mutants(hunt, search, survey, uncovered);
}
