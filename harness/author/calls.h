// Function cases for `add`: from a file of calls, from doctests, and with the reference's values.
#pragma once

#include "author/add.h"
#include "author/revision.h"

// These give NewCase on the model of `model`, but for the calls that the suite has already. All
// belongs to `arena`. One has a call on each line of a file:
GArray *cases_for_calls(Arena *arena, const char *suite_path, const char *path,
                        const NewCase *model, GError **error);
// The other has the examples in docstrings or in a text file. It names in `left_out` those that the
// reference fails.
GArray *cases_for_doctests(Arena *arena, const char *suite_path, Runner *runner, const char *path,
                           const NewCase *model, GPtrArray *left_out, GError **error);

bool file_may_hold_doctests(const char *path);

// What a function case is to expect.
typedef struct CallResult {
    GBytes *value;   // or NULL
    char *exception; // its type, or NULL
    bool prints;     // anything
    bool is_nothing; // the value is that of a function which returns none
} CallResult;

// The result belongs to `arena`. A call that the reference cannot evaluate is the
// caller's fault, at `place`.
bool call_result_of(Arena *arena, const Case *test, const Outcome *outcome, const char *place,
                    CallResult *result, GError **error);

// "returns: 6", or "returns_file: …" for a long value, whose file is then planned.
const char *call_value_entry(Revision *revision, const CaseHome *home, const char *case_name,
                             GBytes *value);
