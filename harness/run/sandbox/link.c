#include "run/sandbox/link.h"

#include "base/sizes.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

Link link_open(int socket, int pulse)
{
    return (Link){socket, pulse, .heard = g_byte_array_new(),
                  .turns = g_array_new(FALSE, FALSE, sizeof(Turn))};
}

void link_exchange_busy_time(Link *link, int64_t busy_ms)
{
    // One that finds no room is not missed, since the next says more.
    send(link->pulse, &busy_ms, sizeof busy_ms, MSG_DONTWAIT | MSG_NOSIGNAL);
    for (int64_t told; recv(link->pulse, &told, sizeof told, MSG_DONTWAIT) == sizeof told;)
        link->partner_busy_ms = MAX(link->partner_busy_ms, told);
}

void link_listen(Link *link, size_t output_offset)
{
    guint8 chunk[64 * KB];
    ssize_t length = recv(link->socket, chunk, sizeof chunk, MSG_DONTWAIT);
    link->is_over |= length == 0 || (length < 0 && errno != EAGAIN);
    if (length <= 0)
        return;
    g_byte_array_append(link->heard, chunk, (guint)length);
    Turn turn = {(uint32_t)output_offset, link->heard->len};
    g_array_append_val(link->turns, turn);
}

// What a partner that has gone cannot get is dropped.
static void send_rest(Link *link, const GByteArray *output, int flags)
{
    while (link->told < output->len) {
        ssize_t sent = send(link->socket, output->data + link->told, output->len - link->told,
                            flags | MSG_NOSIGNAL);
        if (sent < 0 && errno == EAGAIN)
            return;
        link->told = sent < 0 ? output->len : link->told + (size_t)sent;
    }
}

void link_tell(Link *link, const GByteArray *output)
{
    send_rest(link, output, MSG_DONTWAIT);
}

GBytes *link_finish(Link *link, const GByteArray *output)
{
    // Else both ends might wait here for the other to listen.
    shutdown(link->socket, SHUT_RD);
    guint8 unheard[64 * KB];
    while (recv(link->socket, unheard, sizeof unheard, MSG_DONTWAIT) > 0)
        continue;
    send_rest(link, output, 0);
    close(link->socket);
    close(link->pulse);
    g_byte_array_unref(link->heard);
    size_t size = link->turns->len * sizeof(Turn);
    return g_bytes_new_take(g_array_free(link->turns, FALSE), size);
}
