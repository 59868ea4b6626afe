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

typedef struct {
    const Subcommand *command;
    const GOptionEntry *entries; // its own options, or NULL; G_OPTION_ARG_FILENAME keeps any bytes
    const char *formats;         // such as "text|json", or NULL for no --format
    int arguments_min, arguments_max;
} Syntax;

// Handles --help, by printing it and exiting.
bool options_parse(Options *options, const Syntax *syntax, char **argv, GError **error);

bool options_want_json(const Options *options);

// --suite, else cases.yaml here, else cases.yaml beside the executable.
char *options_suite_path(const Options *options, GError **error);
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
