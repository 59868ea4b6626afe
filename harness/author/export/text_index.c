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
    GArray *texts;
    GHashTable *starts; // from where each text starts, without its blanks, to its name
    size_t bytes;
    guint8 *bits; // NULL before the first search
};

TextIndex *text_index_new(void)
{
    TextIndex *index = g_new(TextIndex, 1);
    *index = (TextIndex){g_array_new(FALSE, FALSE, sizeof(NamedText)), g_hash_table_new(NULL, NULL),
                         1, NULL};
    return index;
}

void text_index_free(TextIndex *index)
{
    g_array_unref(index->texts);
    g_hash_table_unref(index->starts);
    FREE_ALL(index->bits, index);
}

void text_index_add(TextIndex *index, const char *name, Slice text)
{
    if (text.length == 0)
        return;
    g_array_append_vals(index->texts, &(NamedText){name, text}, 1);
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
    index->bits = g_malloc0(index->bytes * (BITS_PER_BYTE_OF_TEXT / 8));
    for (guint i = 0; i < index->texts->len; i++) {
        Slice text = g_array_index(index->texts, NamedText, i).text;
        for (size_t at = 0; at + DISTINCTIVE_MIN_BYTES <= text.length; at++) {
            size_t bit = bit_of(index, text.data + at);
            index->bits[bit / 8] |= (guint8)(1 << bit % 8);
        }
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
    for (guint i = 0; i < index->texts->len; i++) {
        NamedText *one = &g_array_index(index->texts, NamedText, i);
        if (memmem(one->text.data, one->text.length, sought.data, sought.length))
            return one->name;
    }
    return NULL;
}
