#include "server/address.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

enum { ADDRESS_BITS = 128, IPV4_AT = 12 };

struct Network {
    Address address;
    unsigned long bits;
};

static Address of_ipv4(struct in_addr ipv4) {
    Address address = {.s6_addr = {[10] = 0xFF, [11] = 0xFF}};
    memcpy(&address.s6_addr[IPV4_AT], &ipv4, sizeof ipv4);
    return address;
}

Address address_of_socket(const struct sockaddr *socket) {
    return socket->sa_family == AF_INET ? of_ipv4(((const struct sockaddr_in *)socket)->sin_addr)
                                        : ((const struct sockaddr_in6 *)socket)->sin6_addr;
}

bool address_read(const char *text, size_t length, Address *address) {
    AddressText copy = {0};
    if (length >= sizeof copy.text) return false;
    memcpy(copy.text, text, length);
    struct in_addr ipv4;
    if (inet_pton(AF_INET, copy.text, &ipv4) != 1)
        return inet_pton(AF_INET6, copy.text, address) == 1;
    *address = of_ipv4(ipv4);
    return true;
}

AddressText address_text(Address address) {
    AddressText written;
    const bool ipv4 = IN6_IS_ADDR_V4MAPPED(&address);
    inet_ntop(ipv4 ? AF_INET : AF_INET6, &address.s6_addr[ipv4 ? IPV4_AT : 0], written.text,
              sizeof written.text);
    return written;
}

bool address_is_loopback(Address address) {
    return IN6_IS_ADDR_LOOPBACK(&address) ||
           (IN6_IS_ADDR_V4MAPPED(&address) && address.s6_addr[IPV4_AT] == IN_LOOPBACKNET);
}

static Address first_bits(Address address, unsigned long bits) {
    for (; bits < ADDRESS_BITS; bits++) address.s6_addr[bits / 8] &= (uint8_t) ~(0x80 >> bits % 8);
    return address;
}

Address address_client(Address address) {
    return IN6_IS_ADDR_V4MAPPED(&address) ? address : first_bits(address, ADDRESS_BITS / 2);
}

static bool read_network(const char *text, struct Network *network) {
    const size_t length = strcspn(text, "/");
    if (!address_read(text, length, &network->address)) return false;
    network->bits = ADDRESS_BITS;
    if (!text[length]) return true;
    char *end = NULL;
    const unsigned long bits = strtoul(text + length + 1, &end, 10);
    network->bits = bits + (strchr(text, ':') ? 0 : 8 * IPV4_AT);
    return end != text + length + 1 && !*end && bits <= ADDRESS_BITS &&
           network->bits <= ADDRESS_BITS;
}

bool networks_read(const char *list, Arena *arena, Networks *networks, Job *job) {
    char *rest = arena_printf(arena, "%s", list ? list : "");
    *networks = (Networks){arena_zeroed(arena, strlen(rest), sizeof *networks->items), 0};
    for (const char *text; (text = strsep(&rest, ", "));)
        if (*text && !read_network(text, &networks->items[networks->count++]))
            return job_refuse(
                job, NULL, "\"%.60s\" is neither an address nor a network like 10.0.0.0/8.", text);
    return true;
}

bool networks_hold(const Networks *networks, Address address) {
    for (size_t k = 0; k < networks->count; k++) {
        const struct Network *network = &networks->items[k];
        const Address ours = first_bits(network->address, network->bits);
        const Address theirs = first_bits(address, network->bits);
        if (IN6_ARE_ADDR_EQUAL(&ours, &theirs)) return true;
    }
    return false;
}

/* Some proxies add the client's port: 192.0.2.1:4711, or [2001:db8::1]:4711. */
static bool read_hop(const char *text, size_t length, Address *address) {
    if (address_read(text, length, address)) return true;
    const bool bracketed = *text == '[';
    const char *end = memchr(text, bracketed ? ']' : ':', length);
    return end && address_read(text + bracketed, (size_t)(end - text) - bracketed, address);
}

Address address_behind(const Networks *proxies, Address peer, const char *forwarded_for) {
    size_t end = forwarded_for ? strlen(forwarded_for) : 0;
    while (end && networks_hold(proxies, peer)) {
        size_t start = end;
        while (start && !strchr(", \t", forwarded_for[start - 1])) start--;
        if (start < end && !read_hop(forwarded_for + start, end - start, &peer)) break;
        end = start ? start - 1 : 0;
    }
    return peer;
}
