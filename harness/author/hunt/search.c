#include "author/hunt/search.h"

#include "base/system/workers.h"
#include "grade/grade.h"
#include "grade/launch/launch.h"
#include "run/store/runners.h"
#include "run/store/store.h"
#include "source/exception.h"

#define SHORT_PATIENCE_MS 300

// A job may take this many times its even share of the time, so that slow programs at the start of
// a class leave some for the others.
#define MAX_SHARES 4

// Shrinking asks for the same short inputs again for each subject.
#define MAX_REMEMBERED_ANSWERS 4096
#define MAX_REMEMBERED_BYTES (16 * KB)

void search_clear(Search *search)
{
    g_hash_table_unref(search->answers);
    g_clear_error(&search->error);
}

void search_allow(Search *search, int64_t time_ms)
{
    search->deadline_us = g_get_monotonic_time() + time_ms * 1000;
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

static bool run_job(size_t index, void *context)
{
    const Batch *batch = context;
    Search search = batch->search;
    double share = (double)(MAX_SHARES * search.workers) / (double)(batch->jobs.count - index);
    search_ration(&search, share);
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
    search_ration(&batch.search, jobs.share);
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

Result *search_grade(Search *search, const Submission *submission, const Case *only)
{
    char *names[] = {only ? only->name : NULL, NULL};
    GradeOptions options = {.only_cases = only ? names : NULL};
    g_autoptr(Result) result =
        grade_submission(search->builder, submission, &options, &search->error);
    caching_runner_settle(search->builder->runner, result != NULL, NULL);
    if (result && result->error)
        fail(&search->error, FAULT_HOST, "%s", result->error);
    return search->error ? NULL : g_steal_pointer(&result);
}

Outcome *search_run(Search *search, const Program *program, Case test, Patience patience)
{
    if (patience == PATIENCE_SHORT)
        test.run.limits.cpu_ms = MIN(test.run.limits.cpu_ms, SHORT_PATIENCE_MS);
    return search->error ? NULL
                         : program_run(search->grader->runner, program, &test, &search->error);
}

static bool judge(Search *search, GBytes *input, const Checks *checks, const Outcome *outcome,
                  Judgement *judgement)
{
    Case test = model_case(search->model, input, NULL);
    test.checks = *checks;
    return judge_run(&search->grader->judge, &test, outcome, judgement, &search->error);
}

bool search_judge(Search *search, GBytes *input, const Checks *checks, const Outcome *outcome,
                  Judgement *judgement)
{
    return judge(search, input, checks, outcome, judgement) &&
           (judgement->verdict != VERDICT_ERROR ||
            fail(&search->error, FAULT_HOST, "%s", judgement->message));
}

// Any other code is the reference's way of refusing an input.
static bool is_usual_exit(const Suite *suite, int code)
{
    for (guint i = 0; code != 0 && i < suite->cases->len; i++)
        if (((const Case *)suite->cases->pdata[i])->checks.exit_code == code)
            return true;
    return code == 0;
}

static Outcome *ask_reference(Search *search, GBytes *input, Patience patience)
{
    g_autoptr(Outcome) outcome =
        search_run(search, search->reference, model_case(search->model, input, NULL), patience);
    if (!outcome || outcome->end != END_EXIT ||
        !is_usual_exit(search->grader->suite, outcome->exit_code))
        return NULL;
    g_autoptr(Exception) exception = exception_that_ended(outcome, NULL);
    g_auto(Demands) demands = model_demands(search->model, outcome);
    g_auto(Judgement) judgement = {0};
    bool passes = !exception && judge(search, input, &demands.checks, outcome, &judgement) &&
                  judgement.verdict == VERDICT_PASS;
    return passes ? g_steal_pointer(&outcome) : NULL;
}

Outcome *search_answer_to(Search *search, GBytes *input, Patience patience)
{
    GVariant *known = g_hash_table_lookup(search->answers, input);
    if (known)
        return outcome_from_variant(known);
    Outcome *answer = ask_reference(search, input, patience);
    g_autoptr(GVariant) variant = answer && patience == PATIENCE_SHORT
                                      ? g_variant_ref_sink(outcome_to_variant(answer))
                                      : NULL;
    if (variant && g_variant_get_size(variant) + g_bytes_get_size(input) <= MAX_REMEMBERED_BYTES) {
        if (g_hash_table_size(search->answers) == MAX_REMEMBERED_ANSWERS)
            g_hash_table_remove_all(search->answers);
        g_hash_table_insert(search->answers, g_bytes_ref(input), g_steal_pointer(&variant));
    }
    return answer;
}

Outcome *search_answer(Search *search, const Script *script, Patience patience)
{
    g_autoptr(GBytes) input = steps_input(search->steps, script);
    return search_answer_to(search, input, patience);
}

GBytes *search_output(Search *search, const Script *script)
{
    g_autoptr(Outcome) answer = search_answer(search, script, PATIENCE_SHORT);
    return answer ? g_bytes_ref(answer->output) : NULL;
}

GBytes *search_silence(Search *search)
{
    g_autoptr(Script) nothing = script_new();
    return search_output(search, nothing);
}
