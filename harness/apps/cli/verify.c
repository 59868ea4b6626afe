#include "author/verify.h"
#include "apps/cli/authoring.h"

static int run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    Syntax syntax = {&verify_command, NULL, AUTHORING_FORMATS, 0, 0};
    Runner *runner = authoring_start(&options, &syntax, argv, error);
    if (!runner)
        return FAULT_CALLER;
    g_autoptr(Suite) suite = options_load_suite(&options, SUITE_FOR_GRADING, error);
    g_autoptr(Summary) summary = suite ? verify_suite(suite, runner, error) : NULL;
    return authoring_conclude(&options, summary, error);
}

const Subcommand verify_command = {
    .name = "verify",
    .arguments = "",
    .summary = "Check the suite itself, and list its points",
    .example = "pegmark verify",
    .run = run,
};
