/* The routes: one table for matching, metrics and OpenAPI. */
#pragma once

#include <stdbool.h>

typedef enum {
    ROUTE_RENDER,
    ROUTE_INLINE,
    ROUTE_STORE,
    ROUTE_STORED,
    ROUTE_STORED_RENDER,
    ROUTE_STORED_FILE,
    ROUTE_PRESETS,
    ROUTE_PRESET,
    ROUTE_PRESET_RENDER,
    ROUTE_BUILTINS,
    ROUTE_PLAYER,
    ROUTE_OPENAPI,
    ROUTE_SCHEMA,
    ROUTE_HEALTH,
    ROUTE_METRICS,
    ROUTE_PAGE,
    ROUTE_TUTORIAL,
    ROUTE_WEB,
    ROUTE_COUNT,
} RouteId;

enum {
    ROUTE_TAKES_POST = 1,   /* and no GET or HEAD */
    ROUTE_NEEDS_WORKER = 2, /* too slow for a network thread */
    ROUTE_CROSS_ORIGIN = 4, /* any site's script may read it */
    ROUTE_CACHED = 8,       /* the same request always has the same answer */
};

typedef struct {
    const char *name;
    const char *path; /* a template, as OpenAPI writes it */
    unsigned traits;
    const char *media_type; /* NULL where the suffix or the file settles it */
    const char *cache_control;
    const char *summary;
} Route;

extern const Route ROUTES[ROUTE_COUNT];

static inline RouteId route_id(const Route *route) {
    return (RouteId)(route - ROUTES);
}

static inline const char *route_methods(const Route *route) {
    return route->traits & ROUTE_TAKES_POST ? "POST, OPTIONS" : "GET, HEAD, OPTIONS";
}
