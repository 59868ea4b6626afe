#include "run/sandbox/channel.h"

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

// A message of one byte, with room for one descriptor.
typedef struct {
    struct msghdr message;
    struct iovec body;
    char byte;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
} DescriptorMessage;

static struct cmsghdr *parcel_init(DescriptorMessage *parcel)
{
    *parcel = (DescriptorMessage){.body = {&parcel->byte, 1}};
    parcel->message = (struct msghdr){.msg_iov = &parcel->body,
                                      .msg_iovlen = 1,
                                      .msg_control = parcel->control,
                                      .msg_controllen = sizeof parcel->control};
    return (struct cmsghdr *)parcel->control;
}

bool channel_send_descriptor(int channel, int descriptor)
{
    DescriptorMessage parcel;
    struct cmsghdr *header = parcel_init(&parcel);
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
    return sendmsg(channel, &parcel.message, MSG_NOSIGNAL) == 1;
}

int channel_receive_descriptor(int channel, int flags)
{
    DescriptorMessage parcel;
    struct cmsghdr *header = parcel_init(&parcel);
    int descriptor = -1;
    if (recvmsg(channel, &parcel.message, flags | MSG_CMSG_CLOEXEC) == 1)
        memcpy(&descriptor, CMSG_DATA(header), sizeof descriptor);
    return descriptor;
}
