#include "server/http/daemon.h"

#include "server/io.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>

static bool listen_at(const struct addrinfo *place, Listener *listener) {
    const int made = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (made < 0) return false;
    setsockopt(made, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    /* Loopback has no path to congest, and BBR, where it is the default, would pace each answer. */
    if (address_is_loopback(address_of_socket(place->ai_addr)))
        setsockopt(made, IPPROTO_TCP, TCP_CONGESTION, "reno", strlen("reno"));
    union {
        struct sockaddr any;
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
    } bound = {.ipv6 = {0}};
    if (bind(made, place->ai_addr, place->ai_addrlen) != 0 || listen(made, SOMAXCONN) != 0 ||
        getsockname(made, &bound.any, &(socklen_t){sizeof bound}) != 0)
        return io_close(made, false);
    const in_port_t port = place->ai_family == AF_INET ? bound.ipv4.sin_port : bound.ipv6.sin6_port;
    *listener = (Listener){made, address_of_socket(&bound.any), ntohs(port)};
    return true;
}

bool listener_open(const char *host, uint32_t port, Listener *listener, Job *job) {
    char service[16];
    snprintf(service, sizeof service, "%u", port);
    struct addrinfo *places = NULL;
    const int failure =
        getaddrinfo(host, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &places);
    if (failure)
        return job_refuse(job, NULL,
                          "Cannot listen on %.100s: %s. --listen takes an address such as "
                          "127.0.0.1, 0.0.0.0 or ::, and --port the port.",
                          host, gai_strerror(failure));
    const bool listening =
        listen_at(places, listener) ||
        job_refuse(job, NULL, "Cannot listen on %.100s, port %s: %s.%s", host, service,
                   strerror(errno), errno == EADDRINUSE ? " Choose another with --port." : "");
    freeaddrinfo(places);
    return listening;
}
