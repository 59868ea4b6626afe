/* Comes before the part of pegmark in a C or C++ program of tests. report.h has the entries. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void pegmark_tell(const char *key, const char *value)
{
    static FILE *report;
    if (!report)
        report = fopen("pegmark-report", "a");
    fprintf(report, "%s%c%s%c", key, 0, value, 0);
    fflush(report);
}
