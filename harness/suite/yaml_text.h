// Writes a text as a YAML scalar that reads back exactly.
#pragma once

#include "suite/document.h"

// Whether YAML can hold these bytes: UTF-8, in which NUL is allowed. Others need a file.
bool yaml_text_can_hold(Slice text);

// The scalar takes one line, is quoted only where need be, and is right as a key or a value, within
// […] and {…} too. Bytes that YAML cannot hold are appended as they are, for the caller to refuse.
void yaml_text_append(GString *yaml, Slice text);

// The same as a string, alone or as in "key: text".
char *yaml_quote(Arena *arena, const char *string);
char *yaml_entry(Arena *arena, const char *key, Slice text);

// Appends "[a, b]".
void yaml_text_append_list(GString *yaml, char *const *strings);

// May append something else in the place of `node`, the value of `key`, and then says so.
typedef bool NodeRewriter(GString *yaml, const char *key, const Node *node, void *context);

// The whole value of `key` on one line, without its comments and anchors. `rewrite` may be NULL.
void yaml_text_append_node(GString *yaml, const char *key, const Node *node, NodeRewriter *rewrite,
                           void *context);

// Adds "name: value" to the map that `yaml` ends with, as in "files: {}".
void yaml_text_add_pair(GString *yaml, const char *name, const char *value);
