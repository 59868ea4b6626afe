// A folder of values by content key. Any number of processes may share one, and may be killed at
// any point: an entry is whole or absent.
#pragma once

#include "base/error.h"

// The value under `key`, or NULL if there is none or it is damaged.
GVariant *store_get(const char *folder, const char *key, const char *type);

// Consumes `value` if it is floating.
bool store_put(const char *folder, const char *key, GVariant *value, GError **error);
