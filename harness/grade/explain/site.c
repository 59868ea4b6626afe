#include "grade/explain/site.h"

#include "base/search.h"
#include "grade/build/compiler.h"
#include "grade/judge/memory_report.h"
#include "source/trace.h"

// Only what would crash the plain program counts here.
#define OPTIONS                                                                                    \
    "detect_leaks=0:handle_abort=1:handle_sigfpe=1:handle_sigill=1:handle_sigtrap=1:alloc_"        \
    "dealloc_mismatch=0:new_delete_type_mismatch=0"

enum {
    LOOP_CPU_MS_MAX = 500,
};

// `variables` are names and values in turn, and then NULL.
static Outcome *run_with(const FailedCase *failed, Case again, const char *const *variables)
{
    g_auto(GStrv) environment = g_strdupv((GStrv)again.run.environment);
    for (; *variables; variables += 2)
        environment = g_environ_setenv(environment, variables[0], variables[1], TRUE);
    again.run.environment = (const char *const *)environment;
    return judge_run_program(failed->judge, failed->program, &again, NULL);
}

// With `library`, the sanitizer is loaded into the plain program, and only prints its stack.
static Outcome *run_sanitized(const FailedCase *failed, const char *library)
{
    Case again = *failed->test;
    again.run.vast_address_space = true;
    again.checks.memory_check |= !library;
    return run_with(failed, again,
                    library ? (const char *[]){"ASAN_OPTIONS", (OPTIONS ":symbolize=0"),
                                               "LD_PRELOAD", library, NULL}
                            : (const char *[]){"ASAN_OPTIONS", OPTIONS, NULL});
}

// An exception goes wrong where it is thrown, so it takes no second build to find its line.
static char *find_throw(const FailedCase *failed)
{
    Runner *runner = failed->judge->runner;
    const Program *program = failed->program;
    const Language *language = program->recipe->language;
    const char *const asking[] = {language->compile[0], "-print-file-name=libasan.so", NULL};
    g_autoptr(Outcome) found = compiler_run(runner, asking, NULL, NULL, NULL);
    g_autofree char *library =
        slice_to_string(slice_trim(slice_of_bytes(found ? found->output : NULL)));
    g_autoptr(Outcome) traced = *library == '/' ? run_sanitized(failed, library) : NULL;
    if (!traced)
        return NULL;

    g_autofree char *stack = slice_to_string(slice_of_bytes(traced->errors));
    g_auto(GStrv) offsets = search_each("(?m)^ +#\\d+ .*/a\\.out\\+(0x\\w+)\\)", stack);
    const char *const tool[] = {"addr2line", "-e", language->product, NULL};
    g_auto(GStrv) argv = compiler_flags_and((GStrv)tool, (const char *const *)offsets);
    g_autoptr(Outcome) lines =
        compiler_run(runner, (const char *const *)argv, program->files, NULL, NULL);
    g_autofree char *places = slice_to_string(slice_of_bytes(lines ? lines->output : NULL));
    return trace_find_place((TraceSyntax){.frame = "^(?<file>.+):(?<line>\\d+)"}, places,
                            program->recipe->own_files);
}

char *site_of_crash(const FailedCase *failed)
{
    const Recipe *recipe = failed->program->recipe;
    g_autoptr(Exception) exception =
        program_is_native(failed->program) ? exception_that_ended(failed->outcome, recipe) : NULL;
    char *site = exception ? find_throw(failed) : NULL;
    g_autoptr(Outcome) checked = site ? NULL : run_sanitized(failed, NULL);
    return checked ? memory_report_site(checked, recipe->own_files) : site;
}

char *site_of_loop(const FailedCase *failed)
{
    const Recipe *recipe = failed->program->recipe;
    if (!recipe->language || !recipe->language->loop_variable)
        return NULL;
    Case again = *failed->test;
    again.run.limits.cpu_ms = MIN(again.run.limits.cpu_ms, LOOP_CPU_MS_MAX);
    g_autoptr(Outcome) outcome =
        run_with(failed, again, (const char *[]){recipe->language->loop_variable, "1", NULL});
    g_autofree char *trace = slice_to_string(slice_of_bytes(outcome ? outcome->errors : NULL));
    return trace_find_place(recipe->language->uncaught.trace, trace, recipe->own_files);
}
