#include "grade/explain/crash_site.h"

#include "grade/judge/memory_report.h"

// Only what would crash the plain program counts here.
#define OPTIONS                                                                                    \
    "detect_leaks=0:handle_abort=1:handle_sigfpe=1:handle_sigill=1:handle_sigtrap=1:alloc_"        \
    "dealloc_mismatch=0:new_delete_type_mismatch=0"

char *crash_site_find(const FailedCase *failed)
{
    Case again = *failed->test;
    g_auto(GStrv) environment =
        g_environ_setenv(g_strdupv((GStrv)again.run.environment), "ASAN_OPTIONS", OPTIONS, TRUE);
    again.run.environment = (const char *const *)environment;
    again.checks.memory_check = true;
    g_autoptr(Outcome) outcome = judge_run_program(failed->judge, failed->program, &again, NULL);
    return outcome ? memory_report_site(outcome, failed->program->recipe->own_files) : NULL;
}
