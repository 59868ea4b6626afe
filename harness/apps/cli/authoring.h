// What `add`, `record`, `verify` and `init` share.
#pragma once

#include "apps/cli/options.h"
#include "author/summary.h"

#define AUTHORING_FORMATS "text|json"

// options_parse(), and then options_runner().
Runner *authoring_start(Options *options, const Syntax *syntax, char **argv, GError **error);

// Prints `summary` in the chosen format. If it is NULL, `error` is set already.
bool authoring_print(const Options *options, const Summary *summary, GError **error);

// The same, for commands whose exit status tells of findings. Returns that status.
int authoring_conclude(const Options *options, const Summary *summary, GError **error);
