// YAML's syntax errors, in words that say what to change.
#pragma once

#include "suite/document.h"

#include <yaml.h>

// Sets `error` from the failed `parser`, and returns false.
bool syntax_fail(const Document *document, const yaml_parser_t *parser, GError **error);
