#include "report/report.h"

ReportWriter *report_writer_named(const char *name)
{
    static const struct {
        const char *name;
        ReportWriter *write;
    } formats[] = {
        {"text", report_text},   {"json", report_json}, {"gradescope", report_gradescope},
        {"junit", report_junit}, {"tap", report_tap},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_str_equal(formats[i].name, name))
            return formats[i].write;
    return NULL;
}
