// Text files as editors save them: a byte order mark is no part of the text.
#pragma once

#include "suite/place.h"

// Of UTF-8 or of UTF-16.
bool saved_text_has_mark(Slice saved);

// The text within `saved`, the bytes of `file`. UTF-16 is refused.
bool saved_text_open(const char *file, Slice saved, Slice *text, GError **error);

// The same for an expected output. Lines that all end with CR alone would fail every right program,
// so they are refused too, unless a mark shows that saved_text_wrap() meant them.
bool saved_text_open_expected(const char *file, Slice saved, Slice *text, GError **error);

// The bytes to save so that saved_text_open_expected() gives `text`, whatever that holds.
GBytes *saved_text_wrap(GBytes *text);
