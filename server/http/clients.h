/* Keeps each client to its share of connections, memory and patience. Safe between threads. */
#pragma once

#include "server/address.h"
#include "server/settings.h"

typedef struct Clients Clients;
typedef struct Connection Connection;

typedef enum {
    PHASE_IDLE,    /* before a request's first line */
    PHASE_HEADERS, /* must end in time */
    PHASE_MOVING,  /* a body or an answer, which must keep up a pace */
    PHASE_WAITING, /* for a worker */
} Phase;

Clients *clients_new(const Settings *settings, const Networks *proxies);
void clients_free(Clients *clients);

/* Where that makes too many, ends the least useful connection of the client with the most. */
Connection *clients_connect(Clients *clients, int socket, Address peer);
/* Ends a connection that has no request in hand, if there is one, for want of descriptors. */
void clients_free_descriptor(Clients *clients);
/* Before the socket is closed. */
void clients_disconnect(Clients *clients, Connection *connection);

void clients_set_phase(Clients *clients, Connection *connection, Phase phase);
Address connection_peer(const Connection *connection);
/* Set once the client is seen to have left while it was waiting. */
const atomic_bool *connection_hung_up(const Connection *connection);
/* After the phase has become PHASE_MOVING. False where the client is lost. */
bool connection_begin_answer(Connection *connection, unsigned status);

/* Ends the connections that are too slow, and notices those that hung up. */
void clients_sweep(Clients *clients);
/* From now on, a connection ends with its request. */
void clients_drain(Clients *clients);
/* Ends every connection, and any that is still to come. */
void clients_end_all(Clients *clients);

/* Memory that one request holds on its way in or out. Start with a zeroed one. */
typedef struct {
    struct Client *client;
    size_t bytes;
} Hold;

/* Sets what the request holds. False where that would be more than the client's share, or than
 * there is; holding 0 always works. */
bool clients_hold(Clients *clients, Address client, Hold *hold, size_t bytes);

typedef struct {
    size_t connections, held_bytes;
    size_t sockets; /* also of connections that were ended and are not yet closed */
    uint64_t too_slow, crowded_out;
} ClientsLoad;

ClientsLoad clients_load(Clients *clients);
