#include "author/init.h"
#include "apps/cli/authoring.h"

static int run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    Syntax syntax = {&init_command, NULL, AUTHORING_FORMATS, 1, 1};
    Runner *runner = authoring_start(&options, &syntax, argv, error);
    if (!runner)
        return FAULT_CALLER;
    g_autoptr(Summary) summary =
        init_suite(options.suite ?: "cases.yaml", runner, options.arguments[0], error);
    return authoring_print(&options, summary, error) ? STATUS_OK : FAULT_CALLER;
}

const Subcommand init_command = {
    .name = "init",
    .arguments = "REFERENCE",
    .summary = "Start a suite for a new assignment, from its model solution",
    .example = "pegmark init solution.c",
    .run = run,
};
