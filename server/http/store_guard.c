#include "server/http/store_guard.h"

#include "server/address.h"

#include <nettle/memops.h>
#include <string.h>
#include <strings.h>

static bool has_token(const char *authorization, const char *token) {
    static const char SCHEME[] = "Bearer ";
    if (!authorization || strncasecmp(authorization, SCHEME, strlen(SCHEME)) != 0) return false;
    const char *given = authorization + strlen(SCHEME);
    given += strspn(given, " ");
    return strlen(given) == strlen(token) && memeql_sec(given, token, strlen(token));
}

static bool list_has(const char *list, const char *name, size_t length) {
    while (list && *list) {
        const size_t item = strcspn(list, ", ");
        if (item && item == length && strncasecmp(list, name, length) == 0) return true;
        list += item + (list[item] != '\0');
    }
    return false;
}

/* By DNS rebinding, another site can make a name of its own lead here, and so be of the same
 * origin. It cannot do that with an address, with localhost or with the operator's names. */
static bool is_our_host(const Settings *settings, const char *host) {
    const bool bracketed = *host == '[';
    const char *name = host + bracketed;
    const size_t length = strcspn(name, bracketed ? "]" : ":");
    Address address;
    return address_read(name, length, &address) || list_has("localhost", name, length) ||
           list_has(settings->hosts, name, length);
}

static bool is_from_our_page(const Credentials *credentials, const char *host) {
    const char *site = credentials->fetch_site, *origin = credentials->origin;
    if (site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0) return false;
    const char *scheme_end = origin ? strstr(origin, "://") : NULL;
    return !origin || (scheme_end && strcasecmp(scheme_end + strlen("://"), host) == 0);
}

bool store_guard_admits(const Settings *settings, bool listens_on_loopback,
                        const Credentials *credentials, Refusal *refusal) {
    if (settings->token)
        return has_token(credentials->authorization, settings->token) ||
               refuse(refusal, STATUS_NEEDS_TOKEN,
                      "Storing here needs the operator's token, as the header \"Authorization: "
                      "Bearer TOKEN\". An inline link needs none.");
    const bool local = listens_on_loopback && !credentials->forwarded && !settings->proxies;
    if (!local && !settings->open_store)
        return refuse(refusal, STATUS_FORBIDDEN,
                      "Storing is off, since other machines can reach this service%s. Its operator "
                      "can give it --token or --open-store. An inline link needs no store.",
                      listens_on_loopback
                          ? " through a proxy, of which a forwarding header or HTTP/1.0 is a sign"
                          : "");

    const char *host = credentials->host ? credentials->host : "";
    if (!is_from_our_page(credentials, host))
        return refuse(refusal, STATUS_FORBIDDEN,
                      "A page of another site may not store here. It can use an inline link.");
    const bool from_browser = credentials->origin || credentials->fetch_site;
    return (settings->open_store && !from_browser) || is_our_host(settings, host) ||
           refuse(refusal, STATUS_FORBIDDEN,
                  "\"%.100s\" is not known as a name of this service, so nothing is stored through "
                  "it. Use its address or localhost, or have the operator add the name to --hosts.",
                  host);
}
