/* Who may store. */
#pragma once

#include "api/http/refusal.h"
#include "server/settings.h"

/* A request's headers, each NULL where it has none. */
typedef struct {
    const char *authorization, *host, *origin, *fetch_site;
    bool forwarded; /* it has a header that proxies add */
} Credentials;

bool store_guard_admits(const Settings *settings, bool listens_on_loopback,
                        const Credentials *credentials, Refusal *refusal);
