/* Counts of requests, and Prometheus's text format. */
#pragma once

#include "server/watch/visit.h"
#include "support/bytes.h"

enum { DURATION_BUCKETS = 12 };

/* A zeroed one has counted nothing. The last route stands for requests that matched none. */
typedef struct {
    atomic_uint_least64_t requests[ROUTE_COUNT + 1][STATUS_END];
    atomic_uint_least64_t durations[DURATION_BUCKETS], microseconds;
    atomic_uint_least64_t cache[CACHE_USES], answer_bytes;
} Metrics;

void metrics_count(Metrics *metrics, const Visit *visit);
void metrics_append(const Metrics *metrics, Buffer *out);

/* A counter where the name ends in _total, else a gauge. */
void metric_append(Buffer *out, const char *name, const char *help, uint64_t value);
