/* The threads that carry out orders, and the queue before them.
 *
 * Orders with the same key share one job. Clients take turns, none gets the last worker, and a
 * full queue drops a job of the client who has the most waiting. */
#pragma once

#include "server/work/order.h"

typedef struct {
    unsigned workers, processors;
    size_t queue;
    const Limits *limits;
    /* Sets the order's result or refusal. */
    void (*perform)(void *context, Order *order, Job *job);
    void *context;
} WorkersSetup;

typedef struct Workers Workers;

Workers *workers_start(const WorkersSetup *setup);

/* The order must stay until it is woken, which may be before this returns. */
void workers_submit(Workers *workers, Order *order);

/* Drops jobs that have waited too long, and cancels those whose clients have all hung up. */
void workers_sweep(Workers *workers);

/* Cancels every job and refuses any more. When it returns, every order has been woken. */
void workers_stop(Workers *workers);
void workers_free(Workers *workers);

typedef struct {
    size_t running, queued;
    uint64_t started, cancelled;
} WorkersLoad;

WorkersLoad workers_load(Workers *workers);
