/* The listening socket. */
#pragma once

#include "server/address.h"

typedef struct {
    int socket;
    Address address;
    uint16_t port;
} Listener;

/* `host` is an address or a name. Port 0 picks a free one. */
bool listener_open(const char *host, uint32_t port, Listener *listener, Job *job);
