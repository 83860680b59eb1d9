#include "server/watch/metrics.h"

#include "server/io.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double BUCKET_SECONDS[DURATION_BUCKETS] = {0.001, 0.005, 0.01, 0.025, 0.05, 0.1,
                                                        0.25,  0.5,   1,    2.5,   10,   INFINITY};

void metrics_count(Metrics *metrics, const Visit *visit) {
    size_t bucket = 0;
    while (visit->seconds > BUCKET_SECONDS[bucket]) bucket++;
    metrics->requests[visit->route ? route_id(visit->route) : ROUTE_COUNT][visit->status]++;
    metrics->durations[bucket]++;
    metrics->microseconds += (uint64_t)(visit->seconds * 1e6);
    metrics->cache[visit->cache]++;
    metrics->answer_bytes += visit->bytes;
}

static void describe(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void metric_append(Buffer *out, const char *name, const char *help, uint64_t value) {
    describe(out, name, strstr(name, "_total") ? "counter" : "gauge", help);
    buffer_printf(out, "%s %" PRIu64 "\n", name, value);
}

static void append_requests(const Metrics *metrics, Buffer *out) {
    static const char NAME[] = "scrolld_requests_total";
    describe(out, NAME, "counter", "Requests; code 0 is one that ended before it was answered.");
    for (size_t route = 0; route <= ROUTE_COUNT; route++)
        for (size_t status = 0; status < STATUS_END; status++) {
            const uint64_t count = metrics->requests[route][status];
            if (count)
                buffer_printf(out, "%s{route=\"%s\",code=\"%zu\"} %" PRIu64 "\n", NAME,
                              route < ROUTE_COUNT ? ROUTES[route].name : "none", status, count);
        }
}

static void append_durations(const Metrics *metrics, Buffer *out) {
    static const char NAME[] = "scrolld_request_duration_seconds";
    describe(out, NAME, "histogram", "From a request's first line to its answer's last byte.");
    uint64_t count = 0;
    for (size_t k = 0; k < DURATION_BUCKETS; k++) {
        char bound[16] = "+Inf";
        if (isfinite(BUCKET_SECONDS[k])) snprintf(bound, sizeof bound, "%g", BUCKET_SECONDS[k]);
        count += metrics->durations[k];
        buffer_printf(out, "%s_bucket{le=\"%s\"} %" PRIu64 "\n", NAME, bound, count);
    }
    buffer_printf(out, "%s_sum %.6f\n%s_count %" PRIu64 "\n", NAME,
                  (double)metrics->microseconds / 1e6, NAME, count);
}

static void append_cache_uses(const Metrics *metrics, Buffer *out) {
    static const char NAME[] = "scrolld_cache_requests_total";
    describe(out, NAME, "counter",
             "Requests that the cache answered, that missed, or shared a job.");
    for (CacheUse use = CACHE_HIT; use < CACHE_USES; use++)
        buffer_printf(out, "%s{result=\"%s\"} %" PRIu64 "\n", NAME, cache_use_name(use),
                      (uint64_t)metrics->cache[use]);
}

static void append_memory(Buffer *out) {
    Buffer pages = {0};
    if (io_read_path("/proc/self/statm", BUFSIZ, &pages)) {
        buffer_append(&pages, "", 1);
        const char *resident = strchrnul((const char *)pages.data, ' ');
        metric_append(out, "process_resident_memory_bytes", "Resident memory, the cache included.",
                      strtoul(resident, NULL, 10) * (size_t)getpagesize());
    }
    buffer_free(&pages);
}

void metrics_append(const Metrics *metrics, Buffer *out) {
    append_requests(metrics, out);
    append_durations(metrics, out);
    append_cache_uses(metrics, out);
    metric_append(out, "scrolld_answer_bytes_total", "The sizes of the bodies answered with.",
                  metrics->answer_bytes);
    append_memory(out);
}
