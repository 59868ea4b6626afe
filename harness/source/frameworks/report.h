// Reads what a framework reports.
#pragma once

#include "source/frameworks/framework.h"

typedef struct {
    char *name;     // as a suite calls it
    GString *words; // the framework's, on why it failed
    bool has_failed, was_skipped;
} ReportedTest;

// ReportedTest, each name once. NULL if `report` is NULL or not whole.
GPtrArray *framework_read_report(const Framework *framework, const File *tests, GBytes *report);
