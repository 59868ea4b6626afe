#include "sandbox/channel.h"

#include <errno.h>
#include <stdint.h>
#include <sys/socket.h>
#include <unistd.h>

// One write for the length and the body, so that the other side wakes once.
bool channel_send(int channel, GVariant *message)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(message);
    size_t left = sizeof(uint64_t) + g_variant_get_size(held);
    g_autofree uint64_t *packet = g_malloc(left);
    *packet = g_variant_get_size(held);
    g_variant_store(held, packet + 1);
    for (const char *rest = (const char *)packet; left > 0;) {
        ssize_t sent = TEMP_FAILURE_RETRY(send(channel, rest, left, MSG_NOSIGNAL));
        if (sent < 0)
            return false;
        rest += sent;
        left -= (size_t)sent;
    }
    return true;
}

static bool receive_exactly(int channel, void *buffer, size_t length)
{
    for (char *rest = buffer; length > 0;) {
        ssize_t received = TEMP_FAILURE_RETRY(recv(channel, rest, length, MSG_WAITALL));
        if (received <= 0)
            return false;
        rest += received;
        length -= (size_t)received;
    }
    return true;
}

GVariant *channel_receive(int channel, const char *type)
{
    uint64_t length;
    g_autofree char *body =
        receive_exactly(channel, &length, sizeof length) ? g_malloc(length) : NULL;
    if (!body || !receive_exactly(channel, body, length))
        return NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_steal_pointer(&body), length);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), bytes, TRUE));
}
