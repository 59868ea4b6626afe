#include "grade/launch/launch.h"

#include "grade/build/build.h"
#include "grade/build/memory_checks.h"
#include "grade/build/shell_line.h"
#include "grade/build/unit_tests.h"
#include "grade/compare/prompts.h"
#include "grade/launch/call.h"
#include "grade/launch/host_check.h"
#include "grade/launch/invocation.h"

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

static bool check_host(Runner *runner, const Program *program, const char *line,
                       const Command *command, const Outcome *outcome, GError **error)
{
    const BuildSettings *settings = program->settings;
    return host_check_start(runner, program, command, outcome, error) &&
           (!line || shell_line_check_found(runner, line, outcome, error)) &&
           (!program->checks_memory || host_check_sanitizer(runner, program, outcome, error)) &&
           (!settings->framework ||
            !slice_contains(slice_of_bytes(outcome->errors), "No module named") ||
            unit_tests_check_host(runner, settings->framework, error));
}

static void interpret(const Program *program, const Case *test, const Command *command,
                      Outcome *outcome)
{
    const char *line = invocation_shell_line(program, test);
    if (line)
        shell_line_interpret(line, test->checks.exit_code, outcome);
    exception_take_mark(outcome);
    if (program->checks_memory)
        memory_checks_take_control(program, test, outcome);
    if (ran_out_of_memory(program, outcome)) {
        outcome->end = END_MEMORY_LIMIT;
        outcome->exit_code = 0;
    }
    if (test->call.code)
        call_interpret(program, test, outcome);
    if (command->streams == STREAMS_LINES && case_has_free_prompts(test)) {
        GBytes *expected = test->checks.expect ? test->checks.expect->text : NULL;
        Transcripts made = prompts_transcribe(test->checks.compare, outcome,
                                              slice_of_bytes(test->run.input), expected);
        outcome->raw_output = outcome->output;
        outcome->output = made.to_compare;
        outcome->own_transcript = made.to_show;
    }
}

static Outcome *run(Runner *runner, const Program *program, const Case *test,
                    const Command *partner, GError **error)
{
    if (test->checks.memory_check && !program_is_native(program))
        return outcome_new(END_NOT_STARTED,
                           "this case checks its memory, which takes C or C++ sources");
    if (test->checks.memory_check && !(program = program_with_checks(runner, program, error)))
        return NULL;
    if (program->problem)
        return outcome_new(END_NOT_STARTED, "it does not build with the checks of its memory");
    Outcome *unmade = test->call.code ? call_outcome_if_unmade(program, test) : NULL;
    if (unmade)
        return unmade;

    g_auto(Invocation) invocation = invocation_of(program, test);
    Command *command = &invocation.command;
    if (partner) {
        command->partner = partner;
        command->streams = STREAMS_LINKED;
        command->input = NULL;
    }
    g_autoptr(Outcome) outcome = runner_require(runner, command, error);
    // The freed blocks that the checks hold back are not the student's memory.
    if (outcome && outcome->end == END_MEMORY_LIMIT && program->checks_memory) {
        invocation.environment = memory_checks_hold_nothing_back(invocation.environment);
        command->environment = (const char *const *)invocation.environment;
        outcome_free(outcome);
        outcome = runner_require(runner, command, error);
    }
    if (outcome && invocation_move_script(&invocation, program, outcome)) {
        outcome_free(outcome);
        outcome = runner_require(runner, command, error);
    }
    command->partner = NULL;
    command->streams = partner ? STREAMS_PIPES : command->streams;
    if (!outcome ||
        !check_host(runner, program, invocation_shell_line(program, test), command, outcome, error))
        return NULL;
    interpret(program, test, command, outcome);
    return g_steal_pointer(&outcome);
}

Outcome *program_run(Runner *runner, const Program *program, const Case *test, GError **error)
{
    return run(runner, program, test, NULL, error);
}

Outcome *program_converse(Runner *runner, const Program *program, const Case *test,
                          const Program *partner, const Case *its_case, GError **error)
{
    g_auto(Invocation) other = invocation_of(partner, its_case);
    other.command.streams = STREAMS_LINKED;
    other.command.unbuffered = true;
    // It must outwait the program, however much that is allowed.
    Limits own = test->run.limits;
    other.command.limits.cpu_ms +=
        2 * (own.cpu_ms * (test->checks.memory_check ? 4 : 1) + program_allowance(program).cpu_ms);
    return run(runner, program, test, &other.command, error);
}
