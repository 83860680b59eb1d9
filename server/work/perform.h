/* Carries out orders: renders, the store, and the built-in documents. */
#pragma once

#include "server/store/store.h"
#include "server/work/cache.h"
#include "server/work/order.h"

typedef struct {
    Store store;
    Cache *cache;
    ArtCache *art_cache;
    SnapshotCache *snapshots;
} Workshop;

/* Gives the order its result where the cache has it, and all that it was made from is still in
 * the store. */
bool perform_from_cache(const Workshop *workshop, Order *order);

/* Sets the order's result or refusal. The first argument is a Workshop. */
void perform(void *workshop, Order *order, Job *job);
