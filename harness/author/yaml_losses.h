// Finds text that was typed into a suite but that YAML dropped or changed.
#pragma once

#include "suite/document.h"

// What became of the text of `key` in `map`, and how to keep it; or NULL. These signs are sure
// enough to report whether or not the case passes.
const char *yaml_loss_certain(const Document *document, const Node *map, const char *key);

// The same for signs that are often harmless, such as a comment after the text. They are worth
// reporting once the text has proved to differ from `printed`.
const char *yaml_loss_possible(const Document *document, const Node *map, const char *key,
                               Slice printed);
