/* Tells a client that has hung up from one that has only finished sending.
 *
 * Both look the same until they are sent something, which the first answers with a reset. So a
 * client that has stopped sending gets the first bytes of its answer early, one at a time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Start with a zeroed one. */
typedef struct {
    size_t sent;
    double next_at;
} HangUpProbe;

/* For a connection that waits for its answer; call it again and again. */
bool hang_up_seen(HangUpProbe *probe, int socket, double now);

/* Before the answer is queued, and after the last hang_up_seen. False where the client is lost. */
bool hang_up_probe_end(HangUpProbe *probe, int socket, unsigned status);
