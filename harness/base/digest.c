#include "base/digest.h"

GChecksum *digest_new(void)
{
    return g_checksum_new(G_CHECKSUM_SHA256);
}

void digest_add_number(GChecksum *digest, int64_t number)
{
    int64_t little_endian = GINT64_TO_LE(number);
    g_checksum_update(digest, (const guchar *)&little_endian, sizeof little_endian);
}

void digest_add(GChecksum *digest, Slice field)
{
    digest_add_number(digest, (int64_t)field.length);
    g_checksum_update(digest, (const guchar *)field.data, (gssize)field.length);
}

void digest_add_string(GChecksum *digest, const char *string)
{
    digest_add(digest, slice_of_string(string));
}

void digest_add_strings(GChecksum *digest, char *const *strings)
{
    for (; strings && *strings; strings++)
        digest_add_string(digest, *strings);
    digest_add_number(digest, -1);
}

char *digest_finish(GChecksum *digest)
{
    char *digits = g_strdup(g_checksum_get_string(digest));
    g_checksum_free(digest);
    return digits;
}
