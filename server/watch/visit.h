/* What the log and the metrics learn of a request that has ended. */
#pragma once

#include "api/http/route.h"
#include "api/http/status.h"
#include "server/address.h"

typedef enum { CACHE_UNUSED, CACHE_HIT, CACHE_MISS, CACHE_SHARED, CACHE_USES } CacheUse;

static inline const char *cache_use_name(CacheUse use) {
    return (const char *const[]){"-", "hit", "miss", "shared"}[use];
}

typedef struct {
    Address client;
    const char *method, *target;
    const Route *route; /* NULL where none matched */
    Status status;      /* STATUS_NONE where it ended before it had one of ours */
    bool completed;     /* the whole answer was sent */
    size_t bytes;
    double seconds;
    CacheUse cache;
    const char *fault; /* the cause of a 5xx other than 503, else NULL */
} Visit;
