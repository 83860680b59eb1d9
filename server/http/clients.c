#include "server/http/clients.h"

#include "server/http/hang_up.h"

#include <linux/tcp.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

enum { SHARES_OF_MEMORY = 4 };

/* Long enough for the request of a client that has just connected to arrive. */
static const double ARRIVAL_SECONDS = 0.2;

typedef struct Client {
    Address address;
    size_t connections, held_bytes;
} Client;

struct Connection {
    int socket;
    Address peer;
    Client *client; /* NULL once it has been told to end */
    Phase phase;
    double since;
    uint64_t moved; /* bytes by `since`; 0 where not yet looked up */
    atomic_bool hung_up;
    HangUpProbe probe;
    bool end_looked_for; /* in this phase */
    TAILQ_ENTRY(Connection) link;
};

struct Clients {
    const Settings *settings;
    const Networks *proxies;
    pthread_mutex_t lock;
    void *by_address;
    TAILQ_HEAD(, Connection) connections;
    ClientsLoad load;
    bool draining, closed;
};

static int compare_addresses(const void *left, const void *right) {
    return memcmp(left, right, sizeof(Address));
}

static Client *client_at(Clients *clients, Address address) {
    Client *const *found = tfind(&address, &clients->by_address, compare_addresses);
    if (found) return *found;
    Client *client = memory_zeroed(1, sizeof *client);
    client->address = address;
    if (!tsearch(client, &clients->by_address, compare_addresses)) abort();
    return client;
}

static void forget_if_gone(Clients *clients, Client *client) {
    if (client->connections || client->held_bytes) return;
    tdelete(client, &clients->by_address, compare_addresses);
    memory_free(client);
}

static void stop_counting(Clients *clients, Connection *connection) {
    if (!connection->client) return;
    TAILQ_REMOVE(&clients->connections, connection, link);
    clients->load.connections--;
    connection->client->connections--;
    forget_if_gone(clients, connection->client);
    connection->client = NULL;
}

/* The network thread that owns the socket then sees it end, and closes it. */
static void end(Clients *clients, Connection *connection) {
    /* Else the kernel would go on holding what a stalled reader has not taken. */
    if (connection->phase == PHASE_MOVING)
        setsockopt(connection->socket, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1},
                   sizeof(struct linger));
    shutdown(connection->socket, SHUT_RDWR);
    stop_counting(clients, connection);
}

static bool is_less_useful(const Connection *a, const Connection *b) {
    if (a->client->connections != b->client->connections)
        return a->client->connections > b->client->connections;
    const bool a_works = a->phase >= PHASE_MOVING, b_works = b->phase >= PHASE_MOVING;
    return a_works != b_works ? b_works : a->since < b->since;
}

static void make_room(Clients *clients, Connection *newcomer) {
    const Settings *settings = clients->settings;
    const bool over_share = newcomer->client->connections > settings->client_connections &&
                            !networks_hold(clients->proxies, newcomer->peer);
    if (!over_share && clients->load.connections <= settings->connections) return;
    Connection *least = newcomer;
    for (Connection *other = TAILQ_FIRST(&clients->connections); other;
         other = TAILQ_NEXT(other, link))
        if ((!over_share || other->client == newcomer->client) && is_less_useful(other, least))
            least = other;
    clients->load.crowded_out++;
    atomic_store(&least->hung_up, true);
    end(clients, least);
}

void clients_free_descriptor(Clients *clients) {
    pthread_mutex_lock(&clients->lock);
    Connection *least = NULL;
    for (Connection *other = TAILQ_FIRST(&clients->connections); other;
         other = TAILQ_NEXT(other, link))
        if (other->phase < PHASE_MOVING && (!least || is_less_useful(other, least))) least = other;
    const bool one_is_closing = clients->load.sockets > clients->load.connections;
    if (least && !one_is_closing) {
        clients->load.crowded_out++;
        end(clients, least);
    }
    pthread_mutex_unlock(&clients->lock);
}

Connection *clients_connect(Clients *clients, int socket, Address peer) {
    Connection *connection = memory_zeroed(1, sizeof *connection);
    *connection = (Connection){.socket = socket, .peer = peer, .since = monotonic_seconds()};
    pthread_mutex_lock(&clients->lock);
    connection->client = client_at(clients, address_client(peer));
    connection->client->connections++;
    clients->load.connections++;
    TAILQ_INSERT_TAIL(&clients->connections, connection, link);
    clients->load.sockets++;
    if (clients->closed)
        end(clients, connection);
    else
        make_room(clients, connection);
    pthread_mutex_unlock(&clients->lock);
    return connection;
}

void clients_disconnect(Clients *clients, Connection *connection) {
    pthread_mutex_lock(&clients->lock);
    stop_counting(clients, connection);
    clients->load.sockets--;
    pthread_mutex_unlock(&clients->lock);
    memory_free(connection);
}

void clients_set_phase(Clients *clients, Connection *connection, Phase phase) {
    const double now = monotonic_seconds();
    pthread_mutex_lock(&clients->lock);
    connection->phase = phase;
    connection->since = now;
    connection->moved = 0;
    connection->end_looked_for = false;
    if (phase == PHASE_IDLE && clients->draining) end(clients, connection);
    pthread_mutex_unlock(&clients->lock);
}

Address connection_peer(const Connection *connection) {
    return connection->peer;
}

const atomic_bool *connection_hung_up(const Connection *connection) {
    return &connection->hung_up;
}

bool connection_begin_answer(Connection *connection, unsigned status) {
    return hang_up_probe_end(&connection->probe, connection->socket, status);
}

static uint64_t bytes_moved(const Connection *connection) {
    struct tcp_info info = {0};
    getsockopt(connection->socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return info.tcpi_bytes_acked + info.tcpi_bytes_received;
}

/* Over each stretch of `client_seconds`, so that a trickle counts as little as silence. */
static bool keeps_pace(const Settings *settings, Connection *connection, double now) {
    if (!connection->moved) connection->moved = bytes_moved(connection);
    if (now - connection->since < settings->client_seconds) return true;
    const uint64_t before = connection->moved;
    connection->moved = bytes_moved(connection);
    connection->since = now;
    return (double)(connection->moved - before) >=
           (double)settings->client_rate * settings->client_seconds;
}

/* libmicrohttpd misses the end of a client's stream where that came along with its request. */
static bool has_ended_unseen(Connection *connection) {
    if (connection->end_looked_for) return false;
    connection->end_looked_for = true;
    return recv(connection->socket, &(char){0}, 1, MSG_PEEK) == 0;
}

static bool may_stay(const Clients *clients, Connection *connection, double now) {
    const double waited = now - connection->since;
    if (connection->phase == PHASE_MOVING) return keeps_pace(clients->settings, connection, now);
    if (connection->phase == PHASE_IDLE && clients->draining) return waited < ARRIVAL_SECONDS;
    if (connection->phase == PHASE_IDLE && waited > ARRIVAL_SECONDS && has_ended_unseen(connection))
        return false;
    if (connection->phase != PHASE_WAITING) return waited < clients->settings->client_seconds;
    /* libmicrohttpd does not watch a suspended connection. */
    if (hang_up_seen(&connection->probe, connection->socket, now))
        atomic_store(&connection->hung_up, true);
    return true;
}

void clients_sweep(Clients *clients) {
    const double now = monotonic_seconds();
    pthread_mutex_lock(&clients->lock);
    for (Connection *connection = TAILQ_FIRST(&clients->connections), *next; connection;
         connection = next) {
        next = TAILQ_NEXT(connection, link);
        if (may_stay(clients, connection, now)) continue;
        clients->load.too_slow += connection->phase != PHASE_IDLE;
        end(clients, connection);
    }
    pthread_mutex_unlock(&clients->lock);
}

void clients_drain(Clients *clients) {
    pthread_mutex_lock(&clients->lock);
    clients->draining = true;
    pthread_mutex_unlock(&clients->lock);
}

void clients_end_all(Clients *clients) {
    pthread_mutex_lock(&clients->lock);
    clients->closed = true;
    while (!TAILQ_EMPTY(&clients->connections)) end(clients, TAILQ_FIRST(&clients->connections));
    pthread_mutex_unlock(&clients->lock);
}

/* A lone request may go over, so that no setting makes an allowed size impossible. */
static bool fits(size_t held_by_others, size_t bytes, size_t most) {
    return !held_by_others || held_by_others + bytes <= most;
}

bool clients_hold(Clients *clients, Address client, Hold *hold, size_t bytes) {
    if (bytes == hold->bytes) return true;
    const size_t most = clients->settings->transfer_bytes;
    pthread_mutex_lock(&clients->lock);
    if (!hold->bytes) hold->client = client_at(clients, client);
    size_t *own = &hold->client->held_bytes, *all = &clients->load.held_bytes;
    const bool held =
        bytes < hold->bytes || (fits(*own - hold->bytes, bytes, most / SHARES_OF_MEMORY) &&
                                fits(*all - hold->bytes, bytes, most));
    if (held) {
        *own += bytes - hold->bytes;
        *all += bytes - hold->bytes;
        hold->bytes = bytes;
    }
    forget_if_gone(clients, hold->client);
    pthread_mutex_unlock(&clients->lock);
    return held;
}

ClientsLoad clients_load(Clients *clients) {
    pthread_mutex_lock(&clients->lock);
    const ClientsLoad load = clients->load;
    pthread_mutex_unlock(&clients->lock);
    return load;
}

Clients *clients_new(const Settings *settings, const Networks *proxies) {
    Clients *clients = memory_zeroed(1, sizeof *clients);
    clients->settings = settings;
    clients->proxies = proxies;
    pthread_mutex_init(&clients->lock, NULL);
    TAILQ_INIT(&clients->connections);
    return clients;
}

void clients_free(Clients *clients) {
    pthread_mutex_destroy(&clients->lock);
    memory_free(clients);
}
