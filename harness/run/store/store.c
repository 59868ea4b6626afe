#include "run/store/store.h"

#include "base/disk.h"

#include <stdint.h>
#include <zlib.h>

// An entry is the value and then a CRC-32 of it. Entries are not synced, since they can be made
// again; the check finds one that a power cut left incomplete.
typedef uint32_t Crc;

static Crc check_of(const char *data, size_t length)
{
    // Seeded, so that a file of zeros does not pass.
    return GUINT32_TO_LE((Crc)crc32_z(1, (const Bytef *)data, length));
}

static char *path_of(const char *folder, const char *key)
{
    return g_strdup_printf("%s/%.2s/%s", folder, key, key + 2);
}

GVariant *store_get(const char *folder, const char *key, const char *type)
{
    g_autofree char *path = path_of(folder, key);
    g_autofree char *entry = NULL;
    size_t length;
    if (!g_file_get_contents(path, &entry, &length, NULL) || length < sizeof(Crc))
        return NULL;
    length -= sizeof(Crc);
    Crc check = check_of(entry, length);
    if (memcmp(entry + length, &check, sizeof check) != 0)
        return NULL;
    g_autoptr(GBytes) value = g_bytes_new_take(g_steal_pointer(&entry), length);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), value, FALSE));
}

bool store_put(const char *folder, const char *key, GVariant *value, GError **error)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(value);
    size_t length = g_variant_get_size(held);
    g_autofree char *entry = g_malloc(length + sizeof(Crc));
    g_variant_store(held, entry);
    Crc check = check_of(entry, length);
    memcpy(entry + length, &check, sizeof check);
    g_autofree char *path = path_of(folder, key);
    return disk_write(path, (Slice){entry, length + sizeof check}, 0666, error);
}
