#include "server/http/hang_up.h"

#include <microhttpd.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>

/* How every answer begins, whatever its status. */
static const char START[] = "HTTP/1.1 ";
static const double PROBE_SECONDS = 0.9;

bool hang_up_seen(HangUpProbe *probe, int socket, double now) {
    struct pollfd watch = {.fd = socket, .events = POLLRDHUP};
    if (poll(&watch, 1, 0) <= 0) return false;
    if (watch.revents & (POLLERR | POLLHUP)) return true;
    if (START[probe->sent] && now >= probe->next_at &&
        send(socket, &START[probe->sent], 1, MSG_NOSIGNAL) == 1)
        *probe = (HangUpProbe){probe->sent + 1, now + PROBE_SECONDS};
    return false;
}

/* libmicrohttpd cannot leave out its own status line, so that becomes the value of a header. */
bool hang_up_probe_end(HangUpProbe *probe, int socket, unsigned status) {
    const size_t sent = probe->sent;
    *probe = (HangUpProbe){0};
    if (!sent) return true;
    char line[128];
    snprintf(line, sizeof line, "%s%u %s\r\nX-Status-Line: ", START, status,
             MHD_get_reason_phrase_for(status));
    const size_t rest = strlen(line) - sent;
    return send(socket, line + sent, rest, MSG_NOSIGNAL) == (ssize_t)rest;
}
