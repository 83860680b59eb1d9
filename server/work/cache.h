/* The most recently used results, up to a size. Safe to share between threads. */
#pragma once

#include "server/work/result.h"

/* What an entry costs beside its body: its headers and bookkeeping. */
enum { CACHE_ENTRY_BYTES = 2048 };

typedef struct Cache Cache;

Cache *cache_new(size_t bytes);
void cache_free(Cache *cache);

/* A new reference, or NULL. */
Result *cache_find(Cache *cache, const Key *key);

/* False for a result that is too large to be kept. */
bool cache_could_hold(const Cache *cache, size_t bytes);

/* Keeps a reference of its own where there is room. A result that is still being sent is not
 * evicted, since that would free no memory. */
void cache_add(Cache *cache, const Key *key, Result *result);
void cache_forget(Cache *cache, const Key *key);

size_t cache_bytes_used(Cache *cache);
