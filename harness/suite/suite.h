// suite/ answers what the author asks for. It reads YAML, and names the place of each mistake.
//
// A suite: the cases of one assignment, checked and with every file that they name read in.
// Nothing changes a suite once it is loaded.
#pragma once

#include "base/fileset.h"
#include "base/pattern.h"
#include "base/points.h"
#include "run/command.h"
#include "source/call.h"
#include "source/frameworks/framework.h"
#include "suite/accepted.h"
#include "suite/compare_rules.h"
#include "suite/document.h"

// The limits of the YAML files themselves are in document.h.
enum {
    SUITE_MAX_FILE_BYTES = 64 * 1024 * 1024,    // each file that a suite names
    SUITE_MAX_TOTAL_BYTES = 1024 * 1024 * 1024, // all of them together
    SUITE_MAX_NAME_CHARACTERS = 200,
};

// How a submission is built. Cases with equal settings share one of these.
typedef struct {
    GStrv flags;                // never NULL
    FileSet *files;             // the instructor's, laid over the submission
    char *command;              // a line for /bin/sh, or NULL
    char *run;                  // the suite's line for /bin/sh, or NULL
    GStrv required_files;       // or NULL
    char *program;              // the file in which it starts, and the first of those; or NULL
    bool has_siblings;          // other cases have another `program`
    bool is_for_shell;          // its cases have `run` lines of their own
    GStrv languages;            // names from the language table, or NULL for any submission
    const Framework *framework; // if it is for unit tests; else NULL
    const File *tests;          // the one of `files` that holds those
    bool has_hidden_tests;      // a hidden case is one of them
    CallSet *calls;             // if it is for function cases; else NULL
    bool has_hidden_calls;      // those are all hidden, or else all public
    bool is_secret;    // it has what only hidden cases name, so no student may see its messages
    bool is_for_staff; // it is a checker's or an interactor's
} BuildSettings;

// One text that a run must produce.
typedef struct {
    char *name;   // "stdout", "stderr", or the name of a file that the program writes
    GBytes *text; // NULL only under SUITE_FOR_RECORDING, for a file that does not exist yet
    char *path;   // the file that holds the text, or NULL if it is written in the suite
    Place place;
    const Node *node; // the text or the path, as it was written
} Expectation;

// What the Expectation of a call's value is called, and the file of an outcome that has that value.
#define CALL_VALUE "the returned value"

#define EXIT_CODE_ANY (-1)

// What a run must do to pass.
typedef struct {
    Expectation *expect;        // stdout, or NULL if it is not graded; a checker's ANSWER
    Expectation *expect_stderr; // or NULL
    Expectation *returns;       // the value of the call, or NULL
    char *raises;               // the type of the exception that ends the call, or NULL
    GPtrArray *output_files;    // of Expectation
    int exit_code;              // or EXIT_CODE_ANY
    char *checker;              // the path of an executable or of sources, or NULL
    char *interactor;           // likewise
    GStrv checker_args;         // for either of the two, or NULL
    GStrv contains;             // texts that stdout must hold in this order, or NULL
    GPtrArray *accepted;        // of Accepted: the run must fit one of them; or NULL
    char *unit_test;            // the name of one in the build's `tests`, or NULL
    bool memory_check;
    const CompareRules *compare;
} Checks;

typedef struct {
    Points points;
    bool hidden;
    bool extra_credit;
    GPtrArray *needs; // of earlier Cases, or NULL
} Worth;

typedef struct {
    char *code;        // NULL unless this is a function case
    const char *setup; // never NULL
    guint number;      // among the calls of its build
} CaseCall;

// The suite's defaults are already merged in. The keys of a case are listed in cases.c.
typedef struct {
    char *name; // printable text on one line, but it may hold blanks, quotes and slashes
    char *description, *hint; // or NULL
    Place place;
    const Node *node; // the case as it was written; NULL for the defaults

    const BuildSettings *build;
    Command run; // without a program: `argv` has only the arguments. It and `input` are never NULL.
    CaseCall call;
    char *shell_line; // its own `run`, or NULL
    Checks checks;
    Worth worth;
} Case;

typedef enum {
    FORBID_ARRAY = 1 << 0,
    FORBID_VECTOR = 1 << 1,
    FORBID_STRING = 1 << 2,
    FORBID_GLOBAL = 1 << 3,
    FORBID_GOTO = 1 << 4,
    FORBID_LOOP = 1 << 5,
} Forbid;

typedef struct {
    char *name;
    Forbid forbid;
    Points penalty;
    Pattern *penalize_if_named;         // NULL: every finding is penalized
    char *message;                      // or NULL
    GStrv forbid_calls, forbid_imports; // or NULL
    GStrv within;                       // names of functions, or NULL for everywhere
    bool requires_recursion;
} Rule;

// Points that people award.
typedef struct {
    char *name;
    Points points;
    char *description; // or NULL
} ManualItem;

typedef struct {
    Points amount;
    bool is_percent; // of the maximum score: 10% is 10 * POINTS_ONE
} Deduction;

typedef struct {
    GDateTime
        *due; // or NULL; in `zone`, else at the offset that it has, else in this machine's zone
    GTimeZone *zone;  // or NULL
    bool lacks_zones; // the suite names one, but this machine has none; only lateness needs it
    int64_t grace_s;
    Deduction per_day;
    Deduction most; // 100% unless the suite says
} LatePolicy;

// Paths are ready to open: they are joined to the folder of the file that named them.
typedef struct {
    char *path;
    char *name;
    char *sha256;                  // of the suite's files and all the files that were read for it
    char *reference;               // or NULL
    char *hidden_file;             // or NULL
    BuildSettings build;           // the suite's own
    GPtrArray *builds;             // of BuildSettings: that one, and those of the cases
    GPtrArray *explore;            // of Shape: the forms of inputs that `explore` describes
    GPtrArray *cases;              // of Case: the main file's, then the hidden file's
    GPtrArray *withheld;           // of Case, with only a name and a worth: those that a kit lacks
    GPtrArray *rules;              // of Rule
    GPtrArray *manual;             // of ManualItem
    LatePolicy *late;              // or NULL
    Case *defaults;                // a nameless case with only the suite's own settings
    const char *hidden_visibility; // how Gradescope shows hidden cases: "visible" unless set
    GPtrArray *paths;              // every file or folder that the suite is or names, each once
    GHashTable *given_paths;       // of the files that programs get, as input or to be built with
    GHashTable *filesets;          // from each Node that lists files to their FileSet

    const Document *document, *hidden_document; // the latter may be NULL
    Arena *arena;                               // owns all of the above
} Suite;

typedef enum {
    SUITE_FOR_GRADING,
    SUITE_FOR_RECORDING, // cases, what they expect and the hidden file may all be missing
} SuitePurpose;

// A mistake in the suite is a FAULT_CALLER that reads "file:line:column: what; how to fix it".
Suite *suite_load(const char *path, SuitePurpose purpose, GError **error);

// Loads the suite as it would be if the files in `drafts` (path to GBytes) were written.
Suite *suite_load_draft(const char *path, SuitePurpose purpose, GHashTable *drafts, GError **error);

void suite_free(Suite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suite, suite_free)

bool builds_are_equal(const BuildSettings *a, const BuildSettings *b);
bool build_allows(const BuildSettings *settings, const char *language);

// NULL if there is none of that name.
const Case *cases_find(const GPtrArray *cases, const char *name);

// The points of `cases`, without extra credit and `withheld`.
Points suite_max_score(const Suite *suite);

// Whether it has a `run` line anywhere, which may make a program of any kind of file.
bool suite_has_shell_line(const Suite *suite);

// Whether the case says anything about what a program must do.
bool case_grades_something(const Case *test);

// Whether it runs nothing, and only awards points for what it needs.
bool case_is_group(const Case *test);

// Whether its input is typed a line at a time, and its output compared with the prompts left out.
bool case_has_free_prompts(const Case *test);

// Whether this is a written file that is not text.
bool expectation_is_binary(const Case *test, const Expectation *expectation);

// The case's, or for such a file byte for byte.
const CompareRules *expectation_rules(const Case *test, const Expectation *expectation);

// The Expectation of `test` for stdout, stderr, its call and each written file, as far as it has
// them.
GPtrArray *case_expectations(const Case *test);

// The bytes that a typed `input` stands for: unless it is empty, it ends with a newline.
GBytes *input_as_typed(Slice typed);

// What is wrong with `name` as the name of a case, and how to fix it; or NULL.
const char *suite_name_mistake(const char *name);

// What the suite at `path` is called unless it says: after its folder.
char *suite_default_name(const char *path);

// The path that `typed` means when it is written in `file`.
char *suite_path_beside(const char *file, const char *typed);

// The key under which an expectation without a `path` is written.
const char *expectation_inline_key(const Case *test, const Expectation *expectation);
