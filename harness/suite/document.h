// One YAML file as a tree of texts, lists and maps. Aliases and `<<` are resolved, no key comes
// twice, and no scalar is given a type. Errors never quote the file, which may be a hidden one.
#pragma once

#include "suite/arena.h"
#include "suite/place.h"

enum {
    DOCUMENT_MAX_BYTES = 16 * 1024 * 1024,
    DOCUMENT_MAX_DEPTH = 32,
    // These two count an alias as all that it stands for.
    DOCUMENT_MAX_NODES = 1000 * 1000,
    DOCUMENT_MAX_TEXT_BYTES = 64 * 1024 * 1024,
};

typedef enum {
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP,
} NodeKind;

typedef enum {
    STYLE_PLAIN,   // a bare text, or a list or map laid out by indentation
    STYLE_QUOTED,  // '…' or "…"
    STYLE_LITERAL, // |
    STYLE_FOLDED,  // >
    STYLE_FLOW,    // […] or {…}
} NodeStyle;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    NodeStyle style;
    Place place;
    size_t start, end; // what it covers of the document's text, with its anchor, in bytes
    size_t inner_end;  // of a list or map: where its last item ends, as it was written
    bool anchored, aliased;

    char *text; // of a NODE_TEXT; terminated, but it may also hold NUL
    size_t length;

    const Node **items; // a list's items, or a map's values
    const Node **keys;  // a map's keys, which are texts; merged ones come last
    size_t count;
};

typedef struct {
    const char *path;
    GBytes *saved;    // the file's bytes
    Slice text;       // the same without a byte order mark: valid UTF-8
    const Node *root; // NULL if the file holds only comments
} Document;

// The document belongs to `arena`.
const Document *document_parse(Arena *arena, const char *path, GBytes *saved, GError **error);

// The value of a key, and the key itself. NULL if `map` is NULL, is no map or lacks the key.
const Node *node_get(const Node *map, const char *key);
const Node *node_key(const Node *map, const char *key);

// Whether nothing at all was written, as after `cases:` on a line of its own.
bool node_is_blank(const Node *node);
