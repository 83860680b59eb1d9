/* One request's wish for a result, and what became of it. */
#pragma once

#include "api/bundle.h"
#include "api/http/compression.h"
#include "api/http/refusal.h"
#include "api/http/request.h"
#include "server/address.h"
#include "server/work/result.h"

typedef struct Order {
    Request request;
    Bundle body;
    const char *content_type; /* the body's, or NULL */
    Compression compression;  /* a packed body is left in `main` for the worker to read */
    bool takes_gzip;          /* for the answer, unless that is compressed by nature */
    bool has_key;             /* without one, its result is neither shared nor cached */
    Key key;
    Address client;
    const atomic_bool *hung_up;
    /* Called once, from any thread, when the outcome below is set. */
    void (*wake)(struct Order *order);

    Result *result; /* a reference of the order's own, or NULL with a refusal */
    Refusal refusal;
    bool shared; /* another order's job made the result */

    struct Order *next; /* the workers' */
} Order;

/* From the request and the body. */
void order_set_key(Order *order);
