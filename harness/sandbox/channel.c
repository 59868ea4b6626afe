#include "sandbox/channel.h"

#include <errno.h>
#include <stdint.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct {
    uint64_t length;
    uint64_t is_error;
} Header;

// One write for header and body, so that the other side wakes once.
static bool send_packet(int channel, Header *packet)
{
    const char *rest = (const char *)packet;
    for (size_t left = sizeof *packet + packet->length; left > 0;) {
        ssize_t sent = TEMP_FAILURE_RETRY(send(channel, rest, left, MSG_NOSIGNAL));
        if (sent < 0)
            return false;
        rest += sent;
        left -= (size_t)sent;
    }
    return true;
}

static bool send_variant(int channel, GVariant *message, bool is_error)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(message);
    size_t length = g_variant_get_size(held);
    g_autofree Header *packet = g_malloc(sizeof *packet + length);
    *packet = (Header){length, is_error};
    g_variant_store(held, packet + 1);
    return send_packet(channel, packet);
}

bool channel_send(int channel, GVariant *message, GError **error)
{
    return send_variant(channel, message, false) ||
           fail_errno(error, FAULT_HOST, "cannot reach the sandbox");
}

void channel_send_error(int channel, const GError *error)
{
    send_variant(channel, g_variant_new_bytestring(error->message), true);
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

GVariant *channel_receive(int channel, const char *type, GError **error)
{
    Header header;
    g_autofree char *body = NULL;
    if (receive_exactly(channel, &header, sizeof header))
        body = g_malloc(header.length);
    if (!body || !receive_exactly(channel, body, header.length)) {
        fail(error, FAULT_HOST, "the sandbox's supervisor ended unexpectedly");
        return NULL;
    }
    if (header.is_error) {
        fail(error, FAULT_HOST, "%s", body);
        return NULL;
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_steal_pointer(&body), header.length);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), bytes, TRUE));
}
