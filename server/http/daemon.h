/* Serves until SIGTERM or SIGINT, then finishes the requests that have begun. */
#pragma once

#include "server/address.h"
#include "server/settings.h"

typedef struct {
    int socket;
    Address address;
    uint16_t port;
} Listener;

/* `host` is an address or a name. Port 0 picks a free one. */
bool listener_open(const char *host, uint32_t port, Listener *listener, Job *job);

/* Calls `announce` once it is ready, and closes the listener. */
bool daemon_run(const Settings *settings, const Networks *proxies, const Listener *listener,
                void (*announce)(const Settings *, const Listener *), Job *job);
