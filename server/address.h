/* Who a client is. */
#pragma once

#include "support/job.h"
#include "support/memory.h"

#include <netinet/in.h>

/* IPv4 is held in its IPv6 form. */
typedef struct in6_addr Address;

typedef struct {
    char text[INET6_ADDRSTRLEN];
} AddressText;

Address address_of_socket(const struct sockaddr *socket);
bool address_read(const char *text, size_t length, Address *address);
AddressText address_text(Address address);
bool address_is_loopback(Address address);

/* What fairness counts as one client: an IPv4 address, or the /64 that an IPv6 host picks from. */
Address address_client(Address address);

typedef struct {
    struct Network *items;
    size_t count;
} Networks;

/* From a list such as "10.0.0.0/8, ::1", which may be NULL. They live in the arena. */
bool networks_read(const char *list, Arena *arena, Networks *networks, Job *job);
bool networks_hold(const Networks *networks, Address address);

/* The last hop, going back from `peer` through X-Forwarded-For, that is not one of the proxies.
 * What stands before that hop is the client's own word. `forwarded_for` may be NULL. */
Address address_behind(const Networks *proxies, Address peer, const char *forwarded_for);
