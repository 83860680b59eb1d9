/* Who may store. */
#pragma once

#include "api/http/refusal.h"
#include "server/settings.h"

/* A request's headers, each NULL where it has none. */
typedef struct {
    const char *authorization, *host, *origin, *fetch_site;
    /* It has a header that proxies add, or is HTTP/1.0: a bare nginx proxy_pass adds no header,
     * and shows only by that. */
    bool forwarded;
} Credentials;

bool store_guard_admits(const Settings *settings, bool listens_on_loopback,
                        const Credentials *credentials, Refusal *refusal);
