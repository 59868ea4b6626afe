// Finds a student by what a spreadsheet has made of their id.
#pragma once

#include "course/roster/roster.h"

typedef struct Lookup Lookup;

typedef enum {
    LOOKUP_IDS,
    LOOKUP_IDS_AND_NAMES,
} LookupKeys;

// `students` (of Student) must outlive it.
Lookup *lookup_new(const GPtrArray *students, LookupKeys keys);
void lookup_free(Lookup *lookup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lookup, lookup_free)

#define NOBODY SIZE_MAX

// The student whose id is `text`, else the only one whom it fits without regard to letter case, or
// to how a whole number is spelled: 007, 7, 7.0. NULL or NOBODY if there is none, or no `text`.
Student *lookup_student(const Lookup *lookup, const char *text);
size_t lookup_index(const Lookup *lookup, const char *text);

// Whether `text` fits any student in that way, be it several.
bool lookup_knows(const Lookup *lookup, const char *text);
