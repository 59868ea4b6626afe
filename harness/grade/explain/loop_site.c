#include "grade/explain/loop_site.h"

#include "source/language.h"
#include "source/trace.h"

enum {
    CPU_MS_MAX = 500,
};

char *loop_site_find(const FailedCase *failed)
{
    const Recipe *recipe = failed->program->recipe;
    if (!recipe->language || !recipe->language->loop_variable)
        return NULL;
    Case again = *failed->test;
    g_auto(GStrv) environment = g_environ_setenv(g_strdupv((GStrv)again.run.environment),
                                                 recipe->language->loop_variable, "1", TRUE);
    again.run.environment = (const char *const *)environment;
    again.run.limits.cpu_ms = MIN(again.run.limits.cpu_ms, CPU_MS_MAX);
    g_autoptr(Outcome) outcome = judge_run_program(failed->judge, failed->program, &again, NULL);
    g_autofree char *trace = slice_to_string(slice_of_bytes(outcome ? outcome->errors : NULL));
    return trace_find_place(recipe->language->uncaught.trace, trace, recipe->own_files);
}
