// A table of bits says which runs of DISTINCTIVE_MIN_BYTES the texts may have. The texts are read
// only for what has none but those.
#include "author/export/text_index.h"

#include <stdint.h>

enum {
    BITS_PER_BYTE_OF_TEXT = 16,
    RUNS_TRIED_MAX = 256,
};

typedef struct {
    const char *name;
    Slice text;
} NamedText;

struct TextIndex {
    Arena *arena;
    GPtrArray *texts;   // of NamedText
    GHashTable *starts; // from where each text starts, without its blanks, to its name
    size_t bytes;
    guint8 *bits; // NULL before the first search
};

TextIndex *text_index_new(Arena *arena)
{
    TextIndex *index = ARENA_NEW(arena, TextIndex);
    *index = (TextIndex){arena, arena_array(arena), arena_table_by(arena, NULL, NULL), .bytes = 1};
    return index;
}

void text_index_add(TextIndex *index, const char *name, Slice text)
{
    if (text.length == 0)
        return;
    NamedText *added = ARENA_NEW(index->arena, NamedText);
    *added = (NamedText){name, text};
    g_ptr_array_add(index->texts, added);
    g_hash_table_insert(index->starts, (void *)text.data, (void *)name);
    g_hash_table_insert(index->starts, (void *)slice_trim(text).data, (void *)name);
    // An expected file is read without its byte order mark.
    if (text.length > 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0)
        g_hash_table_insert(index->starts, (void *)slice_trim(slice_from(text, 3)).data,
                            (void *)name);
    index->bytes += text.length;
}

static size_t bit_of(const TextIndex *index, const char *run)
{
    uint64_t first, last;
    memcpy(&first, run, sizeof first);
    memcpy(&last, run + DISTINCTIVE_MIN_BYTES - sizeof last, sizeof last);
    uint64_t mixed = (first * 0x9e3779b97f4a7c15 ^ last) * 0xff51afd7ed558ccd;
    return (size_t)((mixed ^ mixed >> 32) % ((uint64_t)index->bytes * BITS_PER_BYTE_OF_TEXT));
}

static void set_bits(TextIndex *index)
{
    index->bits = arena_take(index->arena, g_malloc0(index->bytes * (BITS_PER_BYTE_OF_TEXT / 8)));
    FOR_EACH (const NamedText *, one, index->texts)
        for (size_t at = 0; at + DISTINCTIVE_MIN_BYTES <= one->text.length; at++) {
            size_t bit = bit_of(index, one->text.data + at);
            index->bits[bit / 8] |= (guint8)(1 << bit % 8);
        }
}

const char *text_index_find(TextIndex *index, Slice sought)
{
    if (sought.length < DISTINCTIVE_MIN_BYTES)
        return sought.length > 0 ? g_hash_table_lookup(index->starts, sought.data) : NULL;
    if (!index->bits)
        set_bits(index);
    size_t runs = sought.length - DISTINCTIVE_MIN_BYTES + 1;
    for (size_t at = 0; at < runs; at += runs / RUNS_TRIED_MAX + 1) {
        size_t bit = bit_of(index, sought.data + at);
        if (!(index->bits[bit / 8] & 1 << bit % 8))
            return NULL;
    }
    FOR_EACH (const NamedText *, one, index->texts)
        if (memmem(one->text.data, one->text.length, sought.data, sought.length))
            return one->name;
    return NULL;
}
