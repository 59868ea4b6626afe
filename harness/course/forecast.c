#include "course/forecast.h"

#include "run/implementation.h"

// It announces each command instead of running it, which ends that student's grading.
typedef struct {
    Runner runner;
    Runner *host;
    bool is_heeded; // the host has had a use for some announcement
    bool leads;     // ...and for the latest student's it will make something
} Announcer;

static Outcome *announce(Runner *runner, const Command *command)
{
    Announcer *self = (Announcer *)runner;
    // A question to a compiler is the same for everyone, and comes before the build.
    if (command->is_build && fileset_count(command->files) == 0)
        return runner_run(self->host, command);
    size_t count = runner_announce(self->host, command);
    self->is_heeded |= count > 0;
    self->leads |= count == RUNNER_ENOUGH_ANNOUNCED;
    return outcome_new(END_UNAVAILABLE, "this work has not been done yet");
}

GPtrArray *forecast_builds(const Grading *grading, const GPtrArray *students, size_t first)
{
    Announcer announcer = {{.run = announce}, .host = grading->host};
    g_autoptr(Runner) runner = caching_runner_new(grading->store, &announcer.runner, HOST_BUSY);
    g_auto(Grader) grader = grader_for(grading->suite, runner);
    GPtrArray *order = g_ptr_array_new();
    for (int leaders = 0; first + order->len < students->len;) {
        Student *student = students->pdata[first + order->len];
        announcer.leads = false;
        bool is_tried = announcer.is_heeded || order->len < RUNNER_ENOUGH_ANNOUNCED;
        Result *result = is_tried ? grading_try(&grader, grading->roster, student, NULL) : NULL;
        g_clear_pointer(&result, result_free);
        g_ptr_array_insert(order, announcer.leads ? leaders++ : -1, student);
    }
    return order;
}
