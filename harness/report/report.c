#include "report/report.h"

void result_drop_staff_notes(Result *result)
{
    for (guint i = 0; i < result->cases->len; i++) {
        CaseResult *graded = result->cases->pdata[i];
        if (graded->failure)
            g_clear_pointer(&graded->failure->staff_note, g_free);
    }
}

void result_redact(Result *result)
{
    result_drop_staff_notes(result);
    for (guint i = 0; i < result->cases->len; i++) {
        CaseResult *graded = result->cases->pdata[i];
        if (graded->hidden)
            g_clear_pointer(&graded->failure, failure_free);
    }
}

const ReportFormat *report_format_named(const char *name)
{
    static const ReportFormat formats[] = {
        {"text", report_text},   {"json", report_json}, {"gradescope", report_gradescope},
        {"junit", report_junit}, {"tap", report_tap},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_str_equal(formats[i].name, name))
            return &formats[i];
    return NULL;
}
