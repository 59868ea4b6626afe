// Results as JSON, and the few things that every JSON writer needs.
#pragma once

#include "grade/result/ledger.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

// A number that json_print() spells exactly: 3, 0.1, 12.125.
json_t *json_points(Points points);

// An array of each item, converted.
json_t *json_list(const GPtrArray *items, json_t *(*convert)(const void *item));

// The string under `key`, borrowed; or NULL.
const char *json_string_at(const json_t *object, const char *key);

// A file may have been edited, so this gives its string as safe text again. NULL for anything else.
char *json_text(const json_t *string);

// Appends `value` under Jansson's `flags`, such as JSON_COMPACT.
void json_print(GString *out, const json_t *value, size_t flags);

// Appends `document` indented, with a final newline.
void json_print_document(GString *out, const json_t *document);

// The object that `check --format json` prints; for a student of a class, with the added fields.
json_t *result_to_json(const Result *result);

// Its parts: all but `cases`, what a failure adds to a case, and a `difference` (NULL for NULL).
json_t *result_to_json_without_cases(const Result *result);
json_t *failure_to_json(const Failure *failure);
json_t *difference_to_json(const Difference *difference);

// failure_to_json() with the diff's rows and the dialogue: what failureView() of assets/parts.js
// draws.
json_t *failure_to_page_json(const Failure *failure);
