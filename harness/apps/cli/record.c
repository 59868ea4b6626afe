#include "author/record.h"
#include "apps/cli/authoring.h"

static int run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    Syntax syntax = {&record_command, NULL, AUTHORING_FORMATS, 0, G_MAXINT};
    Runner *runner = authoring_start(&options, &syntax, argv, error);
    if (!runner)
        return FAULT_CALLER;
    g_autofree char *suite_path = options_suite_path(&options, error);
    char *const *names = options.arguments[0] ? options.arguments : NULL;
    g_autoptr(Summary) summary = suite_path ? record_cases(suite_path, runner, names, error) : NULL;
    return authoring_conclude(&options, summary, error);
}

const Subcommand record_command = {
    .name = "record",
    .arguments = "[NAME...]",
    .summary = "Write missing or outdated expected output from the reference",
    .example = "pegmark record\npegmark record reset",
    .run = run,
};
