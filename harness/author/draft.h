// Edits a suite's YAML as text, so that comments, layout and line ends stay as they are.
//
// An edit follows the usual layouts, but YAML has no end of unusual ones. So a caller loads the
// result, and asks draft_kept_the_rest() before it writes anything.
#pragma once

#include "suite/suite.h"

typedef struct Draft Draft;

// The draft borrows `document`. NULL stands for a file that does not exist yet.
Draft *draft_new(const Document *document);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

// An `entry` is "key: value" in YAML, on one line.

// Appends cases, each a GStrv of entries. At most once for a draft.
void draft_append_cases(Draft *draft, const GPtrArray *cases);

// Adds an entry to the top of the suite, ahead of `cases`.
void draft_add_setting(Draft *draft, const char *entry);

// Adds an entry to the end of `map`.
void draft_add_entry(Draft *draft, const Node *map, const char *entry);

// Whether `key` and its value are written in `map` alone, and not shared through an anchor.
bool draft_owns_entry(const Node *map, const char *key);

// Puts `entry` in the place of `key` and its value, which `map` must own.
void draft_replace_entry(Draft *draft, const Node *map, const char *key, const char *entry);

// The file's new bytes, or NULL if nothing was edited.
GBytes *draft_finish(Draft *draft);

// Whether `after` still has every setting and case of `before`. The cases in `edited`, a set of
// names or NULL, may differ in what they expect.
bool draft_kept_the_rest(const Suite *before, const Suite *after, GHashTable *edited);
