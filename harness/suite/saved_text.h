// Text files as editors save them: a byte order mark is no part of the text.
#pragma once

#include "suite/place.h"

// The text within `saved`, the bytes of `file`. UTF-16 is refused.
bool saved_text_open(const char *file, Slice saved, Slice *text, GError **error);

// The bytes to save so that saved_text_open() gives `text`, whatever it starts with.
GBytes *saved_text_wrap(GBytes *text);
