// source/ answers what a source says and how its language is built. languages/ has a file for
// each language, and frameworks/ one for each kind of unit test.
//
// The languages that need no configuration. To add one, write its file and list it in language.c.
#pragma once

#include "source/call.h"
#include "source/exception.h"
#include "source/grammar.h"

// What a runtime needs for itself, on top of a case's limits.
typedef struct {
    int64_t cpu_ms, memory_mb, threads;
    bool vast_address_space; // it reserves far more memory than it uses
} Allowance;

// Lists end with NULL. In `compile`, `run` and `environment`, these words are filled in:
//   {flags}    the suite's build.flags      {sources}  the recipe's sources
//   {program}  the built program's folder   {main}     the recipe's main
//   {heap}     the case's memory limit and 32 MB more, in KB
//   {libraries} those of a test framework, each before a colon
//   {name}     what the program is told that it is called
struct Language {
    const char *name;  // as in a suite's `languages`
    const char *title; // as in a sentence
    const char *extensions[7];
    const char *usual_file; // what a program of one file is called
    const char *package;    // the Debian package that provides it
    const char *version[3];
    const Language *sibling;   // another whose sources its compiler takes, or that takes its own
    const char *marker_file;   // a source of this name only marks its folder; or NULL
    const char *never;         // a condition that does not hold
    const char *page_packs[3]; // what the students' page loads to run it; none if it cannot
    const char *compile[20];
    // Words to put for those before {sources}, which accept the same sources sooner; or none.
    const char *quick_compile[6];
    const char *run[20];
    const char *product; // a glob for what `compile` leaves that `run` needs; or NULL
    // That of libraries on a search path, which also leads to a program's other files; or NULL.
    const char *library_extension;
    const char *empty_program; // compiles on any working host
    const char *out_of_memory; // what the runtime prints on stderr when it dies of that, or NULL
    ExceptionSyntax uncaught;
    Allowance allowance;
    bool is_native; // GCC makes machine code of it, with DWARF and sanitizers if asked
    bool is_script; // it is run from its source, and may look for files beside that

    const char *environment[3];
    const char *loop_variable; // has a program trace the line that it goes round, and end
    const char *stderr_way;    // how a program writes to stderr, as in "cerr"
    const char *input_advice;  // how a program comes to lose input that is there all at once
    // Names in the code that keep output back even on a terminal, and what to do about them.
    const char *buffering_words, *buffering_advice;

    const CallDriver *calls;
    TokenPatterns tokens;
    Grammar grammar;
    // Fills in all of a source but its file and its tokens.
    void (*outline)(Source *source);
    // Whether it includes, imports or names what the file called `other` holds.
    bool (*uses)(const Source *source, const char *other);
    // Readies a recipe whose `sources` are all the files that it may compile.
    void (*prepare)(Recipe *recipe);
    // The rest may be NULL. One plain sentence on the cause of the compiler's `message`, or
    // NULL. If it is about one line, `place` gets that, as in "main.c:7":
    char *(*diagnose)(const Recipe *recipe, const char *message, char **place);
    // A flag that makes this version of the compiler accept what older ones did, or NULL:
    const char *(*flag_for)(int major_version);
    // Changes the submission so that it suits the unit tests in the file of this name:
    void (*fit_to_tests)(Recipe *recipe, const char *tests);
    // The tests, with those made to fail that the compiler found `errors` in; or NULL:
    GBytes *(*mend_tests)(const File *tests, GBytes *errors);
    // A source that only keeps the names of this one's types from meaning a library's:
    GString *(*empty_out)(const Source *source);
};

// Code that names one of these serves that language alone. All other code asks the table.
extern const Language LANGUAGE_CXX, LANGUAGE_C, LANGUAGE_JAVA, LANGUAGE_PYTHON;

// The table in order of precedence, and NULL past its end.
const Language *language_at(size_t index);

// These give NULL if there is no such language.
const Language *language_named(const char *name);
const Language *language_of_file(const char *file_name);

// The same, but a header is C++ too.
const Language *language_of_code(const char *file_name);

// Whether it is a source that could be a program, or a part of one.
bool language_is_program_file(const char *file_name);

// Whether the language's compiler is given a file of this name. That for C++ takes C too.
bool language_takes(const Language *language, const char *file_name);

// Whether C or C++ sources usually include a file of this name.
bool language_is_header(const char *file_name);

// Whether these bytes start like something that Linux can execute: ELF or "#!"; and ELF alone.
bool language_is_executable(Slice content);
bool language_is_machine_code(Slice content);
