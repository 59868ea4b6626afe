// Writes a text as a YAML scalar that reads back exactly.
#pragma once

#include "base/slice.h"

// Whether YAML can hold these bytes: UTF-8, in which NUL is allowed. Others need a file.
bool yaml_text_can_hold(Slice text);

// Appends `text`, which YAML must be able to hold. The scalar takes one line, is quoted only where
// need be, and is right as a key or a value, within […] and {…} too.
void yaml_text_append(GString *yaml, Slice text);

// Appends "[a, b]".
void yaml_text_append_list(GString *yaml, char *const *strings);
