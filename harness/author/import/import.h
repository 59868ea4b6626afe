// Finds cases in a folder that is laid out as for Kattis: NAME.in with NAME.ans or NAME.out.
#pragma once

#include "author/add.h"

// NewCase for each NAME.in at any depth, in natural order, on the model of `model`. Those under a
// folder named "secret" are hidden. A Kattis package gives them its settings too, and `left_out`
// gets a sentence on each that it cannot. All belongs to `arena`.
GArray *import_folder(Arena *arena, const char *folder, const NewCase *model, GPtrArray *left_out,
                      GError **error);
