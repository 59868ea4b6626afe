// Hands a suite out: to students as a kit or a web page, and to Gradescope as an autograder. Each
// holds a copy of pegmark and a suite that is written afresh, so it needs nothing from where the
// original lies.
#pragma once

#include "grade/build/program.h"

#define PAGE_VERSION_FILE "VERSION" // in a runtime that is whole
#define GRADESCOPE_MINUTES_DEFAULT 10

typedef struct {
    Arena *arena; // owns what is made on the way
    const Suite *suite;
    Runner *runner;      // to compile checkers
    GBytes *pegmark;     // the executable
    const char *notices; // the licences that must go with it
    GPtrArray *remarks;  // gets strings that the instructor should read

    const char *out;
    gboolean allow_leaks; // giving away a hidden case or the reference is a remark, and no fault
    const char *runtime;  // of the page: the folder that `make page` builds
    int minutes;          // Gradescope's autograder timeout
    GStrv packages;       // for Gradescope to install beyond the compilers, or NULL
} Export;

typedef bool Exporter(const Export *export, GError **error);

Exporter export_student;    // the public cases, in a folder that is new, empty or an earlier kit
Exporter export_page;       // the same as a static site
Exporter export_gradescope; // every case, in a zip that can be uploaded as it is
