// Results as JSON, and the few things that every JSON writer needs.
#pragma once

#include "grade/result.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

// A number that json_print() spells exactly: 3, 0.1, 12.125.
json_t *json_points(Points points);

// Appends `value` under Jansson's `flags`, such as JSON_COMPACT.
void json_print(GString *out, const json_t *value, size_t flags);

// Appends `document` indented, with a final newline.
void json_print_document(GString *out, const json_t *document);

// The object that `check --format json` prints; for a student of a class, with the added fields.
json_t *result_to_json(const Result *result);

// The `difference` of a case in it, or NULL for NULL.
json_t *difference_to_json(const Difference *difference);
