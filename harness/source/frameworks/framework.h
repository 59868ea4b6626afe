// The unit test frameworks. pegmark adds a small part of its own to a program of tests, which is in
// assets/. That part has the framework list the tests, or run the one whose id is in PEGMARK_TEST
// and then a control: a test that cannot pass. It writes what the framework says into a report
// (report.h). To add a framework, write that part, and a row in framework.c.
#pragma once

#include "source/language.h"

#define FRAMEWORK_PART "pegmark_main"
#define FRAMEWORK_MAIN FRAMEWORK_PART ".cpp"
#define FRAMEWORK_TITLES "GoogleTest, doctest, Catch2, Criterion, Unity, pytest, unittest or JUnit"

// What comes before pegmark's part in C and C++. It defines pegmark_tell(key, value).
extern const char *const FRAMEWORK_TELLING;

// Lists end with NULL.
typedef struct {
    const char *title;
    const char
        *package; // its Debian packages, with spaces between; NULL if a course brings its own
    const Language *language;
    const char *imports[4]; // globs: a source that imports one of these uses it
    const char *probe[10];  // a command that succeeds where it is installed

    struct {
        const char *name, *source;
    } support[4];            // files that are added to the build
    const char *appendix;    // what is added to the end of the tests, or NULL
    const char *main_macros; // to define one of these has its header define main; or NULL
    const char *compile_flags[4], *link_flags[4];

    // It is started as its language is, with these words filled in as they are there, and {test}.
    const char *main, *libraries;
    const char *arguments[5];
    const char *environment[2];
    Allowance allowance; // on top of its language's

    const char *values; // a pattern for the end of an id that shows a test's parameters, or NULL
} Framework;

// The framework whose tests this source may hold, or NULL. `source` may be NULL.
const Framework *framework_of(const Source *source);

// Whether the source has the main of a program of such tests.
bool framework_main_is_in(const Framework *framework, const Source *source);

// The one of `files` that `*test` is in, or NULL if none uses a framework. An id may name it, as in
// "a_test.cpp::id", and `*test` then moves past that. `add` writes that wherever there are several.
// For an id that was typed without it, this is a guess by its words.
const File *framework_find_tests(const FileSet *files, const char **test);

// Adds what pegmark's part needs to know. Without a `test`, it lists them.
GStrv framework_environment(GStrv environment, const File *tests, const char *test);

// `name` without the end that shows the parameters of `test`. NULL if it shows none.
char *framework_name_without_values(const Framework *framework, const char *test, const char *name);
