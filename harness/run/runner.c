#include "run/implementation.h"

Outcome *runner_run(Runner *runner, const Command *command)
{
    return runner->run(runner, command);
}

Outcome *runner_require(Runner *runner, const Command *command, GError **error)
{
    g_autoptr(Outcome) outcome = runner_run(runner, command);
    if (outcome->end != END_UNAVAILABLE)
        return g_steal_pointer(&outcome);
    fail(error, FAULT_HOST, "%s", outcome->reason);
    return NULL;
}

size_t runner_announce(Runner *runner, const Command *command)
{
    return runner->announce ? runner->announce(runner, command) : 0;
}

void runner_free(Runner *runner)
{
    if (runner && runner->clear)
        runner->clear(runner);
    g_free(runner);
}

char *runner_hide_paths(const char *text)
{
    const char *pattern =
        "(/box|/[^\\s:\"']*pegmark-\\w{6})(/work/\\.\\.)?/(program|work)/(cc\\w{6}\\.o: ?)?";
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL);
}
