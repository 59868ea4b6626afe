// Command lines for people to read and paste.
#pragma once

#include <glib.h>

// Appends a blank, unless `line` is empty, and then `word`, quoted only if a shell needs that.
void shell_append_word(GString *line, const char *word);
