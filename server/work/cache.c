#include "server/work/cache.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <sys/queue.h>

typedef struct Entry {
    Key key;
    Result *result;
    TAILQ_ENTRY(Entry) by_use;
} Entry;

struct Cache {
    pthread_mutex_t lock;
    void *by_key;
    TAILQ_HEAD(, Entry) by_use; /* the least recent first */
    size_t used, capacity;
};

static size_t cost_of(const Result *result) {
    return result->size + result->stored_ids.capacity + CACHE_ENTRY_BYTES;
}

static Entry *entry_of(const Cache *cache, const Key *key) {
    Entry *const *found = tfind(key, &cache->by_key, key_compare);
    return found ? *found : NULL;
}

static void evict(Cache *cache, Entry *entry) {
    tdelete(entry, &cache->by_key, key_compare);
    TAILQ_REMOVE(&cache->by_use, entry, by_use);
    cache->used -= cost_of(entry->result);
    result_release(entry->result);
    memory_free(entry);
}

static bool make_room(Cache *cache, size_t cost) {
    Entry *next = TAILQ_FIRST(&cache->by_use);
    while (next && cache->used + cost > cache->capacity) {
        Entry *entry = next;
        next = TAILQ_NEXT(entry, by_use);
        if (atomic_load(&entry->result->references) == 1) evict(cache, entry);
    }
    return cache->used + cost <= cache->capacity;
}

Cache *cache_new(size_t bytes) {
    Cache *cache = memory_zeroed(1, sizeof *cache);
    pthread_mutex_init(&cache->lock, NULL);
    TAILQ_INIT(&cache->by_use);
    cache->capacity = bytes;
    return cache;
}

void cache_free(Cache *cache) {
    for (Entry *entry = TAILQ_FIRST(&cache->by_use), *next; entry; entry = next) {
        next = TAILQ_NEXT(entry, by_use);
        evict(cache, entry);
    }
    pthread_mutex_destroy(&cache->lock);
    memory_free(cache);
}

Result *cache_find(Cache *cache, const Key *key) {
    pthread_mutex_lock(&cache->lock);
    Entry *entry = entry_of(cache, key);
    Result *result = entry ? result_share(entry->result) : NULL;
    if (entry) {
        TAILQ_REMOVE(&cache->by_use, entry, by_use);
        TAILQ_INSERT_TAIL(&cache->by_use, entry, by_use);
    }
    pthread_mutex_unlock(&cache->lock);
    return result;
}

/* One huge answer must not push out all the others. */
bool cache_could_hold(const Cache *cache, size_t bytes) {
    return bytes <= cache->capacity / 2;
}

void cache_add(Cache *cache, const Key *key, Result *result) {
    const size_t cost = cost_of(result);
    if (!cache_could_hold(cache, cost)) return;
    pthread_mutex_lock(&cache->lock);
    if (!entry_of(cache, key) && make_room(cache, cost)) {
        Entry *entry = memory_zeroed(1, sizeof *entry);
        *entry = (Entry){.key = *key, .result = result_share(result)};
        if (!tsearch(entry, &cache->by_key, key_compare)) abort();
        TAILQ_INSERT_TAIL(&cache->by_use, entry, by_use);
        cache->used += cost;
        atomic_store(&result->cached, true);
    }
    pthread_mutex_unlock(&cache->lock);
}

void cache_forget(Cache *cache, const Key *key) {
    pthread_mutex_lock(&cache->lock);
    Entry *entry = entry_of(cache, key);
    if (entry) evict(cache, entry);
    pthread_mutex_unlock(&cache->lock);
}

size_t cache_bytes_used(Cache *cache) {
    pthread_mutex_lock(&cache->lock);
    const size_t used = cache->used;
    pthread_mutex_unlock(&cache->lock);
    return used;
}
