#include "apps/cli/authoring.h"

#include "apps/cli/console.h"

Runner *authoring_start(Options *options, const Syntax *syntax, char **argv, GError **error)
{
    return options_parse(options, syntax, argv, error) ? options_runner(options, error) : NULL;
}

bool authoring_print(const Options *options, const Summary *summary, GError **error)
{
    if (!summary)
        return false;
    g_autoptr(GString) out = g_string_new(NULL);
    ReportOptions style = console_report_options();
    if (options_want_json(options))
        summary_json(out, summary);
    else
        summary_text(out, summary, &style);
    return console_print(out, error);
}

int authoring_conclude(const Options *options, const Summary *summary, GError **error)
{
    if (!authoring_print(options, summary, error))
        return FAULT_CALLER;
    return summary->findings->len > 0 ? STATUS_FINDINGS : STATUS_OK;
}
