// Gives the nodes of a suite their types.
//
// A reader remembers the first mistake and ignores later ones, and every read_*() returns a usable
// value regardless: its `fallback`, NULL or an empty list, as it does for an absent key. So a
// section is read as a plain list of assignments, with one check at the very end.
#pragma once

#include "base/digest.h"
#include "base/pattern.h"
#include "base/points.h"
#include "suite/document.h"
#include "suite/suite.h"
#include "suite/vocabulary.h"

typedef struct {
    Suite *suite; // as far as it has been read
    Arena *arena; // the suite's; it owns all that is returned
    SuitePurpose purpose;
    GHashTable *drafts;       // see suite_load_draft(); or NULL
    const Document *document; // the file being read
    bool secret;              // a hidden case is being read: quote nothing
    GError *error;

    GHashTable *patterns;  // source to Pattern
    GHashTable *contents;  // path to GBytes, or to NULL if it is only named
    GHashTable *spellings; // from the real path of a file to the first that led to it
    GHashTable *templates; // the paths and nodes whose {{patterns}} are checked
    GHashTable *names;     // of cases, to the Node that gave them
    GHashTable *cases;     // from the names of those that have been read, to each Case
    size_t content_bytes;
    Digest *digest;
} Reader;

void reader_fail(Reader *reader, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

// For a message: `text` in backquotes, short and safe, or "(hidden)".
const char *reader_quote(Reader *reader, const char *text);

// A value, with the key that a message calls it by. `node` is NULL if the key is absent.
typedef struct {
    const char *key;
    const Node *node;
} Field;

Field field(const Node *map, const char *key);

// Fails with "`key` cannot be `text`; advice". The field must hold a text.
void refuse_value(Reader *reader, Field field, const char *advice);

// A field that `map` must have.
Field required_field(Reader *reader, const Node *map, const char *key);

// The map, if it has only the keys of that section.
const Node *read_section(Reader *reader, Field field, SectionId id);

// A single value counts as a list of one.
size_t field_count(Field list);
Field field_item(Field list, size_t index);

// What `read` makes of each item, none of which may be blank.
typedef void *ItemFunction(Reader *reader, Field item);
GPtrArray *read_list(Reader *reader, Field list, ItemFunction *read);

// The same, but NULL for none.
GPtrArray *read_some(Reader *reader, Field list, ItemFunction *read);
GStrv read_strings(Reader *reader, Field list, ItemFunction *read);

GBytes *read_bytes(Reader *reader, Field field);
char *read_string(Reader *reader, Field field);

// A name for a case, a rule or the suite; see suite_name_mistake().
char *read_name(Reader *reader, Field field);

// A list of strings, or one string that is split as a shell would.
GStrv read_arguments(Reader *reader, Field field, GStrv fallback);

// The index of one of `words`.
int read_word(Reader *reader, Field field, const char *const *words, int fallback);
bool read_boolean(Reader *reader, Field field, bool fallback);

Pattern *read_pattern(Reader *reader, Field field);

// Passes on a mistake that base/pattern.h found at `place`.
void reader_fail_pattern(Reader *reader, Place place, const GError *cause);
