#include "author/hunt/search.h"

#include "base/system/workers.h"
#include "grade/build/build.h"
#include "grade/choice.h"
#include "grade/launch/launch.h"
#include "run/store/runners.h"
#include "run/store/store.h"

// A job may take this many times its even share of the time, so that slow programs at the start of
// a class leave some for the others.
#define MAX_SHARES 4

// Whether it was cut short or found the reference unsteady; its error's fault and message; and its
// result.
#define REPORT_VARIANT "(bbiayay)"

guint search_below(Search *search, size_t limit)
{
    return (guint)(g_rand_double(search->random) * (double)limit);
}

bool search_chance(Search *search, double chance)
{
    return g_rand_double(search->random) < chance;
}

gint64 search_ration(Search *search, double share)
{
    gint64 now_us = g_get_monotonic_time(), deadline_us = search->deadline_us;
    search->deadline_us = now_us + (gint64)((double)(deadline_us - now_us) * MIN(share, 1));
    return deadline_us;
}

bool search_goes_on(Search *search)
{
    bool late = g_get_monotonic_time() > search->deadline_us;
    search->cut_short |= late;
    return !late && !search->error;
}

typedef struct {
    Search search;
    Jobs jobs;
    size_t workers;
} Batch;

static char *report_key(const Batch *batch, size_t index)
{
    return g_strdup_printf("job-%zu", batch->search.jobs_started + index);
}

static bool run_job(size_t index, void *context)
{
    const Batch *batch = context;
    Search search = batch->search;
    search_ration(&search,
                  (double)(MAX_SHARES * batch->workers) / (double)(batch->jobs.count - index));
    g_autoptr(GArray) result = g_array_new(FALSE, TRUE, batch->jobs.item_size);
    batch->jobs.job(&search, batch->jobs.state, index, result);
    caching_runner_settle(search.stored->runner, !search.error, NULL);

    g_autoptr(GError) error = search.error;
    GVariant *report =
        g_variant_new("(bbi^ay@ay)", search.cut_short, search.is_unsteady,
                      error ? error_fault(error) : 0, error ? error->message : "",
                      g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, result->data,
                                                (size_t)result->len * batch->jobs.item_size, 1));
    g_autofree char *key = report_key(batch, index);
    return store_put(search.scratch, key, report, NULL) && !error;
}

static void take_result(Search *search, const Batch *batch, GPtrArray *results)
{
    g_autofree char *key = report_key(batch, results->len);
    g_autoptr(GVariant) report = store_get(search->scratch, key, REPORT_VARIANT), bytes = NULL;
    if (!report) {
        fail(&search->error, FAULT_HOST,
             "a worker left no result in %s; is the host short of memory or disk space?",
             search->scratch);
        return;
    }
    gboolean cut_short, is_unsteady;
    int fault;
    const char *message;
    g_variant_get(report, "(bbi^&ay@ay)", &cut_short, &is_unsteady, &fault, &message, &bytes);
    search->cut_short |= cut_short;
    search->is_unsteady |= is_unsteady;
    if (fault)
        fail(&search->error, fault, "%s", message);
    guint size = batch->jobs.item_size;
    g_ptr_array_add(results,
                    g_array_append_vals(g_array_new(FALSE, TRUE, size), g_variant_get_data(bytes),
                                        (guint)g_variant_get_size(bytes) / size));
}

GPtrArray *search_map(Search *search, Jobs jobs)
{
    GPtrArray *results = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    if (search->error)
        return results;
    Batch batch = {*search, jobs, workers_available()};
    search->jobs_started += jobs.count;
    Progress progress = progress_start(jobs.activity, jobs.count);
    workers_run(batch.workers, run_job, &batch, &progress);
    progress_finish(&progress);
    while (results->len < jobs.count && !search->error)
        take_result(search, &batch, results);
    if (search->error)
        g_ptr_array_set_size(results, 0);
    return results;
}

bool search_compiles_calls(const Search *search)
{
    return search->model->settings.build->calls && !search->reference->recipe->language->is_script;
}

void search_expect(Search *search, const GPtrArray *inputs)
{
    search->calls = arena_array(search->arena);
    for (guint i = 0; search_compiles_calls(search) && i < inputs->len; i++) {
        const char *call = ((const Input *)inputs->pdata[i])->fields[FIELD_CALL];
        g_ptr_array_add(search->calls, arena_text(search->arena, slice_of_string(call)));
    }
}

const Program *search_program_for(Search *search, const Program *program, Case *test, Arena *arena)
{
    const CallSet *own = program->settings->calls;
    if (search->error || !own || !test->call.code || program->recipe->language->is_script ||
        g_ptr_array_find_with_equal_func(own->codes, test->call.code, g_str_equal,
                                         &test->call.number))
        return search->error ? NULL : program;
    BuildSettings *settings =
        arena_keep(arena, g_memdup2(program->settings, sizeof *settings), g_free);
    settings->calls = ARENA_NEW(arena, CallSet);
    *settings->calls = (CallSet){own->setup, search->calls};
    if (!search->calls || !g_ptr_array_find_with_equal_func(search->calls, test->call.code,
                                                            g_str_equal, &test->call.number)) {
        settings->calls->codes = arena_array(arena);
        g_ptr_array_add(settings->calls->codes, test->call.code);
        test->call.number = 0;
    }
    return arena_keep(arena,
                      program_build(search->stored->runner, program->recipe, settings,
                                    program == search->habits.checked ? SANITIZER_FLAGS : NULL,
                                    &search->error),
                      (GDestroyNotify)program_free);
}

Outcome *search_run(Search *search, const Grader *grader, const Program *program, Case test,
                    int64_t patience_ms)
{
    g_autoptr(Arena) arena = arena_new();
    test.run.limits.cpu_ms = MIN(test.run.limits.cpu_ms, patience_ms);
    program = search_program_for(search, program, &test, arena);
    return program ? program_run(grader->runner, program, &test, &search->error) : NULL;
}

Judgement search_judge(Search *search, const Case *test, const Outcome *outcome)
{
    Judgement judgement = {0};
    if (outcome && !search->error &&
        judge_run(&search->stored->judge, test, outcome, &judgement, &search->error) &&
        judgement.verdict == VERDICT_ERROR)
        fail(&search->error, FAULT_HOST, "%s", judgement.message);
    if (search->error)
        judgement_clear(&judgement);
    return judgement;
}

Program *search_build(Search *search, const Submission *submission)
{
    g_auto(Choice) choice = {0};
    Candidates candidates = {search->stored->suite, search->model->settings.build,
                             submission->files, .named = submission->program};
    return !search->error &&
                   choose_program(&search->stored->judge, &candidates, &choice, &search->error)
               ? g_steal_pointer(&choice.program)
               : NULL;
}
