// Every key and fixed word of the suite format. docs/suite.schema.json is tested against these.
#pragma once

#include <stdbool.h>

typedef enum {
    SECTION_CASE,
    SECTION_SUITE,
    SECTION_LIMITS,
    SECTION_COMPARE,
    SECTION_BUILD,
    SECTION_RULE,
    SECTION_REPLACEMENT,
    SECTION_EXPLORE,
    SECTION_FORM,
    SECTION_GRADESCOPE,
    SECTION_MANUAL,
    SECTION_LATE,
    SECTION_WITHHELD,
    SECTION_HIDDEN_FILE,
    SECTION_COUNT,
} SectionId;

// Lists of words end with NULL.
typedef struct {
    const char *id;    // its name in the schema
    const char *where; // as in "unknown key in a case"
    const char *own_keys[20];
    bool allows_extensions; // keys that start with "x-", which hold anchors
} Section;

extern const Section SECTIONS[SECTION_COUNT];

// Its own keys, and those of CASE_KEYS that it takes. Free the array only.
const char **section_keys(const Section *section);

extern const char *const WHITESPACE_WORDS[]; // in the order of Whitespace
extern const char *const KEEP_OR_IGNORE_WORDS[];
extern const char *const ORDER_WORDS[];
extern const char *const WAY_WORDS[];    // in the order of Way
extern const char *const FORBID_WORDS[]; // in the order of the bits of Forbid
extern const char *const REQUIRE_WORDS[];
extern const char *const VISIBILITY_WORDS[];

// What to do about `typed`, which is none of `words`, or no key of `section`. It is not quoted.
char *vocabulary_advise_word(const char *const *words, const char *typed);
char *vocabulary_advise_key(const Section *section, const char *typed);
