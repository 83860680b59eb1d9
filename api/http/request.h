/* A request's target, read into its route and what it asks of it. */
#pragma once

#include "api/http/route.h"
#include "api/render/options.h"
#include "api/render/output.h"
#include "support/memory.h"
#include <stdbool.h>

typedef struct {
    const Route *route;   /* NULL where none matched */
    const char *subject;  /* {encoded}, {id} or {preset}; empty where the route has none */
    const char *file;     /* {file}; likewise */
    const Output *output; /* NULL where the route renders nothing */
    RenderOptions options;
} Request;

/* `target` is the path and query as they were sent. The request lives in the arena. */
bool request_read(const char *target, Arena *arena, Request *request, Job *job);

/* The Accept header. Whether the client wants an image more than it wants JSON or a page, as an
 * <img> does. */
bool accept_prefers_picture(const char *accept);

/* Whether an Accept-Encoding header, which may be NULL, allows gzip. */
bool accept_takes_gzip(const char *encodings);
