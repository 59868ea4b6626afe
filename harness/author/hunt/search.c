#include "author/hunt/search.h"

#include "base/system/workers.h"
#include "grade/build/build.h"
#include "grade/launch/launch.h"
#include "run/store/runners.h"

#include <stdatomic.h>
#include <stddef.h>
#include <sys/mman.h>

// A job may take this many times its even share of the time, so that slow programs at the start of
// a class leave some for the others.
#define MAX_SHARES 4
#define MAX_MESSAGE_BYTES 8000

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

// The memory that the workers share with this process.
typedef struct {
    Search search;
    Jobs jobs;
    atomic_size_t done;
    atomic_bool cut_short, is_unsteady;
    atomic_int fault;
    char message[MAX_MESSAGE_BYTES];
    max_align_t results[];
} Batch;

static bool run_job(size_t index, void *context)
{
    Batch *batch = context;
    Search search = batch->search;
    Jobs jobs = batch->jobs;
    search_ration(&search,
                  (double)(MAX_SHARES * workers_available()) / (double)(jobs.count - index));
    jobs.job(&search, jobs.state, index, (char *)batch->results + index * jobs.result_size);
    caching_runner_settle(search.stored->runner, !search.error, NULL);
    batch->cut_short |= search.cut_short;
    batch->is_unsteady |= search.is_unsteady;
    if (search.error && !atomic_exchange(&batch->fault, error_fault(search.error)))
        g_strlcpy(batch->message, search.error->message, sizeof batch->message);
    batch->done++;
    return !search.error;
}

void *search_map(Search *search, Jobs jobs)
{
    size_t size = jobs.count * jobs.result_size;
    Batch *batch =
        mmap(NULL, sizeof *batch + size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (batch == MAP_FAILED)
        g_error("out of memory");
    *batch = (Batch){*search, jobs, .done = 0};
    Progress progress = progress_start(jobs.activity, jobs.count);
    if (!search->error)
        workers_run(workers_available(), run_job, batch, &progress);
    progress_finish(&progress);
    search->cut_short |= batch->cut_short;
    search->is_unsteady |= batch->is_unsteady;
    if (batch->fault)
        fail(&search->error, batch->fault, "%s", batch->message);
    else if (!search->error && batch->done < jobs.count)
        fail(&search->error, FAULT_HOST, "a worker left no result; is the host short of memory?");
    void *results = search->error ? g_malloc0(size) : g_memdup2(batch->results, size);
    munmap(batch, sizeof *batch + size);
    return results;
}

void search_expect(Search *search, const GPtrArray *inputs)
{
    search->calls = arena_array(search->arena);
    for (guint i = 0; search->model->settings.build->calls && i < inputs->len; i++) {
        const Input *input = inputs->pdata[i];
        g_ptr_array_add(search->calls,
                        arena_text(search->arena, slice_of_string(input->fields[FIELD_CALL])));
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
                                    program == search->checked ? SANITIZER_FLAGS : NULL,
                                    &search->error),
                      (GDestroyNotify)program_free);
}

Outcome *search_run(Search *search, const Grader *grader, const Program *program, Case test,
                    int64_t patience_ms)
{
    g_autoptr(Arena) arena = arena_new();
    test.run.limits.cpu_ms = MIN(test.run.limits.cpu_ms, patience_ms);
    program = search_program_for(search, program, &test, arena);
    GError **error = test.run.streams == STREAMS_TERMINAL ? NULL : &search->error;
    return program ? program_run(grader->runner, program, &test, error) : NULL;
}
