#include "grade/launch/call.h"

#include "grade/build/calls.h"

#include <inttypes.h>

Outcome *call_outcome_if_unmade(const Program *program, const Case *test)
{
    g_autoptr(GBytes) report = calls_report_unmade(program, test->call.code, test->call.number);
    if (!report)
        return NULL;
    Outcome *outcome = outcome_new(END_EXIT, NULL);
    fileset_put(outcome->files, CALL_REPORT, report);
    call_interpret(program, test, outcome);
    return outcome;
}

void call_interpret(const Program *program, const Case *test, Outcome *outcome)
{
    g_autoptr(GBytes) language = bytes_from_string(program->recipe->language->name);
    fileset_put(outcome->files, CALL_LANGUAGE, language);
    g_auto(CallReport) report = call_report_read(fileset_get(outcome->files, CALL_REPORT));
    bool is_returned = report.ending == CALL_RETURNED;
    int64_t report_bytes = (int64_t)slice_of_bytes(fileset_get(outcome->files, CALL_REPORT)).length;
    if (is_returned && ((int64_t)report.text.length > test->run.limits.output_bytes ||
                        report_bytes >= command_file_bytes(&test->run))) {
        g_autoptr(GBytes) endless = call_report_write(CALL_ENDLESS, "", "");
        fileset_put(outcome->files, CALL_REPORT, endless);
    } else if (is_returned) {
        g_autoptr(GBytes) value = g_bytes_new(report.text.data, report.text.length);
        fileset_put(outcome->files, CALL_VALUE, value);
    }
}

GStrv call_environment(GStrv environment, const Program *program, const Case *test)
{
    // A script's number is left out, so that its stored runs outlast a new call above it.
    g_autofree char *request =
        g_strdup_printf("%u %" PRId64, program->recipe->language->is_script ? 0 : test->call.number,
                        test->run.limits.output_bytes);
    return g_environ_setenv(environment, CALL_VARIABLE, request, TRUE);
}

FileSet *call_files(const Program *program, const Case *test)
{
    FileSet *files = fileset_overlay(test->run.files, NULL);
    GString *text = g_string_append_c(g_string_new(test->call.setup), '\0');
    g_autoptr(GBytes) request = g_string_free_to_bytes(g_string_append(text, test->call.code));
    if (program->recipe->language->is_script)
        fileset_put(files, CALL_REPORT, request);
    return files;
}

GStrv call_collected(const Case *test)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    if (test->run.collect)
        g_strv_builder_addv(names, (const char **)test->run.collect);
    g_strv_builder_add(names, CALL_REPORT);
    return g_strv_builder_end(names);
}
