#include "hunt/search.h"

#include "store/store.h"
#include "system/workers.h"

#define SHORT_PATIENCE_MS 300

// A job may take this many times its even share of the time, so that slow programs at the start of
// a class leave some for the others.
#define MAX_SHARES 4

bool search_goes_on(Search *search)
{
    bool late = g_get_monotonic_time() > search->deadline_us;
    search->cut_short |= late;
    return !late && !search->error;
}

// Whether it was cut short; the fault and message of its error, or 0; and its result.
#define REPORT_VARIANT "(biayv)"

typedef struct {
    Search search;
    Jobs jobs;
} Batch;

static char *report_key(const Batch *batch, size_t index)
{
    return g_strdup_printf("job-%zu", batch->search.jobs_started + index);
}

// When `share` of the time until `deadline_us` has passed.
static gint64 share_of_time(gint64 deadline_us, double share)
{
    gint64 now_us = g_get_monotonic_time();
    return now_us + (gint64)((double)(deadline_us - now_us) * MIN(share, 1));
}

static bool run_job(size_t index, void *context)
{
    const Batch *batch = context;
    Search search = batch->search;
    double share = (double)(MAX_SHARES * search.workers) / (double)(batch->jobs.count - index);
    search.deadline_us = share_of_time(search.deadline_us, share);
    GVariant *result = batch->jobs.job(&search, batch->jobs.state, index);

    g_autoptr(GError) error = search.error;
    GVariant *report = g_variant_new("(bi^ayv)", search.cut_short, error ? error_fault(error) : 0,
                                     error ? error->message : "", result);
    g_autofree char *key = report_key(batch, index);
    return store_put(search.scratch, key, report, NULL) && !error;
}

// NULL after an error.
static GVariant *take_result(Search *search, const Batch *batch, size_t index)
{
    const char *store = search->scratch;
    g_autofree char *key = report_key(batch, index);
    g_autoptr(GVariant) report = store_get(store, key, REPORT_VARIANT);
    if (!report) {
        fail(&search->error, FAULT_HOST,
             "a worker left no result in %s; is the host short of memory or disk space?", store);
        return NULL;
    }
    gboolean cut_short;
    int fault;
    const char *message;
    g_autoptr(GVariant) result = NULL;
    g_variant_get(report, "(bi^&ayv)", &cut_short, &fault, &message, &result);
    search->cut_short |= cut_short;
    if (fault)
        fail(&search->error, fault, "%s", message);
    return fault ? NULL : g_steal_pointer(&result);
}

GPtrArray *search_map(Search *search, Jobs jobs)
{
    GPtrArray *results = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    if (search->error)
        return results;
    Batch batch = {*search, jobs};
    batch.search.deadline_us = share_of_time(search->deadline_us, jobs.share);
    search->jobs_started += jobs.count;
    Progress progress = progress_start(jobs.activity, jobs.count);
    workers_run(search->workers, run_job, &batch, &progress);
    progress_finish(&progress);

    for (GVariant *result;
         results->len < jobs.count && (result = take_result(search, &batch, results->len));)
        g_ptr_array_add(results, result);
    if (search->error)
        g_ptr_array_set_size(results, 0);
    return results;
}

// `answer` NULL judges the program against its own output.
static Outcome *run_and_judge(Search *search, Program *program, const Script *script,
                              GBytes *answer, Patience patience, Judgement *judgement)
{
    if (search->error)
        return NULL;
    g_autoptr(GBytes) input = steps_input(search->steps, script);
    Case test = search->steps->model;
    test.run.input = input;
    if (patience == PATIENCE_SHORT)
        test.run.limits.cpu_ms = MIN(test.run.limits.cpu_ms, SHORT_PATIENCE_MS);
    g_autoptr(Outcome) outcome =
        program_run(search->grader->runner, program, &test, &search->error);
    if (!outcome)
        return NULL;

    Expectation expected = {.name = (char *)"stdout", .text = answer ? answer : outcome->output};
    test.checks.expect = answer || test.checks.checker ? &expected : NULL;
    if (!judge_run(&search->grader->judge, &test, outcome, judgement, &search->error))
        return NULL;
    judgement->mismatch = NULL;
    return g_steal_pointer(&outcome);
}

// Any other code is the reference's way of refusing an input.
static bool is_usual_exit(const Suite *suite, int code)
{
    for (guint i = 0; code != 0 && i < suite->cases->len; i++)
        if (((const Case *)suite->cases->pdata[i])->checks.exit_code == code)
            return true;
    return code == 0;
}

GBytes *search_answer(Search *search, const Script *script, Patience patience)
{
    g_auto(Judgement) judgement = {0};
    g_autoptr(Outcome) outcome =
        run_and_judge(search, search->reference, script, NULL, patience, &judgement);
    if (!outcome || judgement.verdict != VERDICT_PASS ||
        !is_usual_exit(search->grader->suite, outcome->exit_code))
        return NULL;
    return g_bytes_ref(outcome->output);
}

GBytes *search_silence(Search *search)
{
    g_autoptr(Script) nothing = script_new();
    return search_answer(search, nothing, PATIENCE_SHORT);
}

Outcome *search_try(Search *search, Program *program, const Script *script, GBytes *answer,
                    Patience patience, Judgement *judgement)
{
    g_autoptr(Outcome) outcome =
        run_and_judge(search, program, script, answer, patience, judgement);
    if (outcome && judgement->verdict == VERDICT_ERROR) {
        fail(&search->error, FAULT_HOST, "%s", judgement->message);
        return NULL;
    }
    return g_steal_pointer(&outcome);
}
