// Hands a suite out: to students as a kit or a web page, and to Gradescope as an autograder. Each
// holds a copy of pegmark and a suite that is written afresh, so it needs nothing from where the
// original lies.
#pragma once

#include "grade/build/program.h"

typedef struct {
    const Suite *suite;
    Runner *runner;      // to compile checkers
    GBytes *pegmark;     // the executable
    const char *notices; // the licences that must go with it
    GPtrArray *remarks;  // gets strings that the instructor should read
} Export;

// The public cases, in a folder that is new, empty or an earlier kit. A kit that would give away a
// hidden case or the reference is the caller's fault, unless `allow_leaks` makes that a remark.
bool export_student(const Export *export, const char *folder, bool allow_leaks, GError **error);

#define PAGE_VERSION_FILE "VERSION" // in a runtime that is whole

// What a kit would hold, as a static site. `runtime` is the folder that `make page` builds.
bool export_page(const Export *export, const char *runtime, const char *folder, bool allow_leaks,
                 GError **error);

#define GRADESCOPE_MINUTES_DEFAULT 10

typedef struct {
    int minutes;           // the assignment's autograder timeout
    char *const *packages; // to install beyond the compilers, or NULL
} GradescopeHost;

// Every case, in a zip that can be uploaded as it is.
bool export_gradescope(const Export *export, const char *path, const GradescopeHost *host,
                       GError **error);
