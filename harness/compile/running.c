// Runs a built program, and reads what its shell's or its runtime's way of dying means.
#include "compile/host_check.h"
#include "compile/invocation.h"
#include "compile/shell_line.h"

// An uncaught exception ends Java and Python with 1, and C++ by abort().
static bool ran_out_of_memory(const Program *program, const Outcome *outcome)
{
    bool is_managed = program->recipe->language && !program_is_native(program);
    if (!outcome_crashed(outcome, CRASH_ABORT) && !(is_managed && outcome_exited(outcome, 1)))
        return false;
    const Language *language;
    for (size_t i = 0; (language = language_at(i)); i++)
        if (language->out_of_memory &&
            slice_contains(slice_of_bytes(outcome->errors), language->out_of_memory))
            return true;
    return false;
}

Outcome *program_run(Runner *runner, const Program *program, const Case *test, GError **error)
{
    const char *line = program->recipe->kind == RECIPE_COMMAND ? program->settings->run : NULL;
    g_auto(Invocation) invocation = invocation_of(program, test);
    g_autoptr(Outcome) outcome = runner_require(runner, &invocation.command, error);
    if (!outcome || !host_check_start(runner, program, &invocation.command, outcome, error) ||
        (line && !shell_line_check_found(runner, line, outcome, error)))
        return NULL;
    if (line)
        shell_line_interpret(line, test->checks.exit_code, outcome);
    if (ran_out_of_memory(program, outcome)) {
        outcome->end = END_MEMORY_LIMIT;
        outcome->exit_code = 0;
    }
    return g_steal_pointer(&outcome);
}
