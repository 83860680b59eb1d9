#include "server/service.h"

#include "server/footprint.h"

#include <unistd.h>

Service *service_new(const Settings *settings, const Networks *proxies, bool listens_on_loopback) {
    Service *service = memory_zeroed(1, sizeof *service);
    service->settings = settings;
    service->proxies = proxies;
    service->listens_on_loopback = listens_on_loopback;
    service->workshop = (Workshop){
        .store = {settings->data, settings->store_bytes},
        .cache = cache_new(settings->cache_bytes),
        .art_cache = art_cache_new(settings->art_cache_bytes),
        .snapshots = snapshot_cache_new(settings->snapshot_cache_bytes),
    };
    service->workers =
        workers_start(&(WorkersSetup){settings->workers, settings->threads, settings->queue,
                                      &settings->limits, perform, &service->workshop});
    service->clients = clients_new(settings, proxies);
    service->log = log_start(STDERR_FILENO);
    return service;
}

void service_free(Service *service) {
    log_stop(service->log);
    clients_free(service->clients);
    workers_free(service->workers);
    snapshot_cache_free(service->workshop.snapshots);
    art_cache_free(service->workshop.art_cache);
    cache_free(service->workshop.cache);
    memory_free(service);
}

void service_append_metrics(Service *service, Buffer *out) {
    const WorkersLoad jobs = workers_load(service->workers);
    const ClientsLoad clients = clients_load(service->clients);
    const struct {
        const char *name, *help;
        uint64_t value;
    } values[] = {
        {"scrolld_jobs_running", "Jobs on a worker.", jobs.running},
        {"scrolld_jobs_queued", "Jobs waiting for a worker.", jobs.queued},
        {"scrolld_jobs_started_total", "Jobs given to a worker.", jobs.started},
        {"scrolld_jobs_cancelled_total", "Jobs whose clients all hung up.", jobs.cancelled},
        {"scrolld_connections", "Open connections.", clients.connections},
        {"scrolld_connections_too_slow_total", "Requests ended as too slow.", clients.too_slow},
        {"scrolld_connections_crowded_out_total", "Connections ended to make room.",
         clients.crowded_out},
        {"scrolld_transfer_bytes", "Bodies and uncached answers on their way.", clients.held_bytes},
        {"scrolld_cache_bytes", "Answers in the cache.", cache_bytes_used(service->workshop.cache)},
        {"scrolld_memory_bound_bytes", "The most memory that the settings allow.",
         footprint_bound(service->settings)},
        {"scrolld_store_quota_bytes", "The store's quota.", service->workshop.store.quota},
        {"scrolld_log_lines_lost_total", "Lines that the log's reader was too slow for.",
         log_lines_lost(service->log)},
    };
    metrics_append(&service->metrics, out);
    for (size_t k = 0; k < COUNT_OF(values); k++)
        metric_append(out, values[k].name, values[k].help, values[k].value);
    uint64_t stored = 0;
    if (store_bytes_used(&service->workshop.store, &stored))
        metric_append(out, "scrolld_store_bytes", "What the store's items take of it.", stored);
}
