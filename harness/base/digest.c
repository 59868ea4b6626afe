#include "base/digest.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>

Digest *digest_new(void)
{
    Digest *digest = g_new(Digest, 1);
    sha256_init(digest);
    return digest;
}

void digest_add_number(Digest *digest, int64_t number)
{
    int64_t little_endian = GINT64_TO_LE(number);
    sha256_update(digest, sizeof little_endian, (const uint8_t *)&little_endian);
}

void digest_add(Digest *digest, Slice field)
{
    digest_add_number(digest, (int64_t)field.length);
    sha256_update(digest, field.length, (const uint8_t *)field.data);
}

void digest_add_string(Digest *digest, const char *string)
{
    digest_add(digest, slice_of_string(string));
}

char *digest_finish(Digest *digest)
{
    uint8_t bytes[SHA256_DIGEST_SIZE];
    sha256_digest(digest, sizeof bytes, bytes);
    g_free(digest);
    char *digits = g_malloc0(2 * sizeof bytes + 1);
    base16_encode_update(digits, sizeof bytes, bytes);
    return digits;
}
