// The options that commands share, and what they lead to.
#pragma once

#include "apps/cli/subcommand.h"
#include "host/runner.h"
#include "suite/suite.h"

typedef struct {
    char *suite;  // as typed, or NULL
    char *format; // never NULL after parsing
    gboolean no_sandbox;
    GStrv arguments; // what is not an option; never NULL after parsing
    Arena *arena;    // owns the values of all options, the command's own too
} Options;

void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

// The rows of a command's options. A text keeps any bytes, and a flag is a gboolean.
#define OPTION(kind, name, target, value, help)                                                    \
    ((GOptionEntry){name, 0, 0, G_OPTION_ARG_##kind, target, help, value})
#define TEXT_OPTION(name, target, value, help) OPTION(FILENAME, name, target, value, help)
#define LIST_OPTION(name, target, value, help)                                                     \
    OPTION(FILENAME_ARRAY, name, target, value, help "; may be given again")
#define FLAG_OPTION(name, target, help) OPTION(NONE, name, target, NULL, help)

typedef struct {
    const Subcommand *command;
    const GOptionEntry *entries; // its own options, or NULL
    const char *formats;         // such as "text|json", or NULL for no --format
    int arguments_min, arguments_max;
} Syntax;

// Handles --help, by printing it and exiting.
bool options_parse(Options *options, const Syntax *syntax, char **argv, GError **error);

// Reads a whole number, and leaves `number` as it is if `text` is NULL.
bool options_number(const char *option, const char *text, size_t min, size_t max, size_t *number,
                    GError **error);

bool options_want_json(const Options *options);

// --suite, else cases.yaml here, else cases.yaml beside the executable.
const char *options_suite_path(const Options *options, GError **error);
Suite *options_load_suite(const Options *options, SuitePurpose purpose, GError **error);

// The isolation to run programs under: all that the host grants, less what --no-sandbox lifts.
bool options_layers(const Options *options, Layers *layers, GError **error);

// A runner with those layers, for the suite's own programs. The options own it.
Runner *options_runner(const Options *options, GError **error);

// Why a program run under `layers` could read the suite or one of `more_secrets` (NULL-terminated,
// or NULL), as part of a sentence. NULL if it could not.
char *describe_exposure(Layers layers, const Suite *suite, const char *const *more_secrets);

// For running other people's programs: options_layers(), but an exposure is refused unless
// --no-sandbox was given.
bool options_safe_layers(const Options *options, const Suite *suite,
                         const char *const *more_secrets, Layers *layers, GError **error);
