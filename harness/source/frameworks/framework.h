// The unit test frameworks. Each runs one test in a process of its own, and writes a report in
// JUnit's XML. To add one, write its row and list it in framework.c.
#pragma once

#include "source/language.h"

#define FRAMEWORK_MAIN "pegmark_main.cpp"
#define FRAMEWORK_REPORT "pegmark-report.xml"
// What the stand-in for a function that is never defined prints on stderr, before the name.
#define FRAMEWORK_UNDEFINED "pegmark: never defined: "

// Lists end with NULL.
typedef struct {
    const char *title;
    const char *package; // the Debian package that provides it
    const Language *language;
    bool (*is_used_by)(const Source *source);
    const char *probe[10]; // a command that succeeds where it is installed

    // A file that is added to the build, unless one of the instructor's does its job.
    const char *support_name, *support_source;
    bool (*is_support)(const Source *source); // may be NULL
    const char *compile_flags[4], *link_flags[3];

    // It is started as its language is, unless it has a `run`. Words are filled in as they are
    // there.
    const char *run[16];
    const char *main, *libraries;
    const char *arguments[3];
    const char *environment[2];
    // In the words on a failed test, an exception that is no assertion's: a pattern with the groups
    // `type` and `message`. Or NULL.
    const char *thrown;
    Allowance allowance; // on top of its language's

    // The argument that has it run one test of `file`, or all of them if `test` is NULL; or NULL.
    char *(*select)(const File *file, const char *test);
    // What a suite calls the test that the report calls `name` within `group`.
    char *(*name_of)(const Source *source, const char *group, const char *name);
    // Whether the file seems to define that test.
    bool (*defines)(const Source *source, const char *test);
} Framework;

extern const Framework FRAMEWORK_GOOGLETEST, FRAMEWORK_DOCTEST, FRAMEWORK_CATCH2, FRAMEWORK_PYTEST,
    FRAMEWORK_JUNIT;

#define FRAMEWORK_TITLES "GoogleTest, doctest, Catch2, pytest, unittest or JUnit 5"

// The framework whose tests this source holds, or NULL. `source` may be NULL.
const Framework *framework_of(const Source *source);

// Whether such a source defines any test itself. One may hold only a main, or helpers.
bool framework_source_has_tests(const Source *source);
