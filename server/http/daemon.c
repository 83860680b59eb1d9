/* The main thread accepts connections and keeps the clocks. libmicrohttpd's threads read and write
 * the sockets, and the workers do all that is slow. */
#include "server/http/daemon.h"

#include "server/footprint.h"
#include "server/http/exchange.h"
#include "server/service.h"

#include <errno.h>
#include <jansson.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
    TICK_MILLISECONDS = 50,
    MAX_NETWORK_THREADS = 4,
    HEADER_BYTES = 32 << 10,
};

typedef struct {
    Service *service;
    struct MHD_Daemon *http;
    int signals, listener; /* the listener is -1 once closed */
    double next_tick;
    uint64_t jobs_seen;
    Footprint footprint;
} Daemon;

static void tend_memory(Daemon *daemon) {
    const WorkersLoad load = workers_load(daemon->service->workers);
    footprint_tick(&daemon->footprint, load.running || load.started != daemon->jobs_seen);
    daemon->jobs_seen = load.started;
}

/* They are blocked before any thread starts, so that only the descriptor hears of them. */
static int watch_stop_signals(void) {
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &stops, SFD_NONBLOCK | SFD_CLOEXEC);
}

/* Limits on connections and their time are left to `clients`, which knows whom to end. */
static struct MHD_Daemon *start_http(Service *service) {
    const Settings *settings = service->settings;
    /* With one for each processor, they would queue behind the workers and a proxy beside them. */
    const unsigned threads = MIN(settings->threads / 2, MAX_NETWORK_THREADS);
    const struct MHD_OptionItem options[] = {
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)exchange_on_connection, service},
        {MHD_OPTION_URI_LOG_CALLBACK, (intptr_t)exchange_on_target, service},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)exchange_on_end, service},
        {MHD_OPTION_CONNECTION_LIMIT, INT_MAX, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, (intptr_t)settings->limits.url_bytes + HEADER_BYTES,
         NULL},
        {MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1, NULL},
        {MHD_OPTION_THREAD_POOL_SIZE, threads > 1 ? threads : 0, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    return MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0,
        NULL, NULL, exchange_on_request, service, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
}

static bool accept_one(const Daemon *daemon) {
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    const int socket =
        accept4(daemon->listener, (struct sockaddr *)&peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket >= 0) {
        MHD_add_connection(daemon->http, socket, (struct sockaddr *)&peer, size);
    } else if (errno == EMFILE || errno == ENFILE) {
        clients_free_descriptor(daemon->service->clients);
        usleep(1000); /* until it is closed */
    }
    return socket >= 0;
}

/* Waits for one event or tick. False on a stop signal. */
static bool turn(Daemon *daemon) {
    struct pollfd watched[] = {{daemon->signals, POLLIN, 0}, {daemon->listener, POLLIN, 0}};
    poll(watched, COUNT_OF(watched), TICK_MILLISECONDS);
    if (watched[1].revents) accept_one(daemon);
    const double now = monotonic_seconds();
    if (now >= daemon->next_tick) {
        daemon->next_tick = now + TICK_MILLISECONDS / 1000.0;
        clients_sweep(daemon->service->clients);
        workers_sweep(daemon->service->workers);
        tend_memory(daemon);
    }
    struct signalfd_siginfo signal;
    return !watched[0].revents || read(daemon->signals, &signal, sizeof signal) <= 0;
}

/* A job may have just begun to wait, and then has to run and be sent. A second signal ends it. */
static void drain(Daemon *daemon) {
    const Settings *settings = daemon->service->settings;
    for (unsigned k = 0; k < SOMAXCONN && accept_one(daemon);) k++;
    close(daemon->listener);
    daemon->listener = -1;
    clients_drain(daemon->service->clients);
    const double deadline =
        monotonic_seconds() + 2 * settings->limits.job_seconds + settings->client_seconds;
    while (turn(daemon) && clients_load(daemon->service->clients).connections &&
           monotonic_seconds() < deadline)
        continue;
}

/* MHD_stop_daemon aborts on a suspended connection, and one is suspended for a moment even when
 * the workers refuse it. So every connection is ended first. */
static void stop_http(const Daemon *daemon) {
    clients_end_all(daemon->service->clients);
    while (clients_load(daemon->service->clients).sockets) usleep(1000);
    MHD_stop_daemon(daemon->http);
}

bool daemon_run(const Settings *settings, const Networks *proxies, const Listener *listener,
                void (*announce)(const Settings *, const Listener *), Job *job) {
    json_object_seed(0);
    Daemon daemon = {.signals = watch_stop_signals(),
                     .listener = listener->socket,
                     .footprint = footprint_start(settings)};
    daemon.service = service_new(settings, proxies, address_is_loopback(listener->address));
    daemon.http = start_http(daemon.service);
    if (daemon.http) {
        announce(settings, listener);
        while (turn(&daemon)) continue;
        drain(&daemon);
    }
    workers_stop(daemon.service->workers);
    if (daemon.http) stop_http(&daemon);
    service_free(daemon.service);
    footprint_stop(&daemon.footprint);
    close(daemon.signals);
    return daemon.http || job_refuse(job, NULL, "libmicrohttpd could not start its threads.");
}
