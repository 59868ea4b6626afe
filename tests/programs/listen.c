// Listens for a minute on a free loopback port, which it prints, and on a Unix socket.
// Usage: listen SOCKET_PATH
#include <arpa/inet.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/un.h>
#include <unistd.h>

static int listen_on(void *address, socklen_t size)
{
    int listener = socket(((struct sockaddr *)address)->sa_family, SOCK_STREAM, 0);
    return bind(listener, address, size) == 0 && listen(listener, 64) == 0 ? listener : -1;
}

int main(int argc, char **argv)
{
    struct sockaddr_un path = {.sun_family = AF_UNIX};
    snprintf(path.sun_path, sizeof path.sun_path, "%s", argv[argc - 1]);
    struct sockaddr_in port = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof port;
    if (listen_on(&path, sizeof path) < 0 ||
        getsockname(listen_on(&port, size), (void *)&port, &size) != 0)
        return 1;
    printf("%d\n", ntohs(port.sin_port));
    fclose(stdout);
    // So that a control may trace it where only parents usually can.
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    sleep(600);
    return 0;
}
