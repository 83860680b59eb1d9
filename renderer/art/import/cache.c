#include "renderer/art/import/cache.h"

#include "support/memory.h"

#include <pthread.h>
#include <string.h>

/* Few enough to search one by one. */
enum { MOST_IMPORTS = 256 };

typedef struct {
    ImportKey key;
    Import *import;
    size_t bytes;
} Kept;

struct ArtCache {
    pthread_mutex_t lock;
    size_t bytes, capacity;
    Kept kept[MOST_IMPORTS]; /* the most recently used first */
    size_t count;
};

ArtCache *art_cache_new(size_t bytes) {
    ArtCache *cache = memory_zeroed(1, sizeof *cache);
    pthread_mutex_init(&cache->lock, NULL);
    cache->capacity = bytes;
    return cache;
}

static void drop_oldest(ArtCache *cache) {
    const Kept *oldest = &cache->kept[--cache->count];
    cache->bytes -= oldest->bytes;
    art_release(&oldest->import->art);
}

void art_cache_free(ArtCache *cache) {
    if (!cache) return;
    while (cache->count) drop_oldest(cache);
    pthread_mutex_destroy(&cache->lock);
    memory_free(cache);
}

static size_t position_of(const ArtCache *cache, const ImportKey *key) {
    size_t at = 0;
    while (at < cache->count && memcmp(&cache->kept[at].key, key, sizeof *key) != 0) at++;
    return at;
}

/* Overwrites the one at `gap`, and counts one more holder. */
static void put_first(ArtCache *cache, size_t gap, Kept kept) {
    memmove(cache->kept + 1, cache->kept, gap * sizeof kept);
    cache->kept[0] = kept;
    atomic_fetch_add(&kept.import->holders, 1);
}

Import *art_cache_find(ArtCache *cache, const ImportKey *key) {
    pthread_mutex_lock(&cache->lock);
    const size_t at = position_of(cache, key);
    Import *import = at < cache->count ? cache->kept[at].import : NULL;
    if (import) put_first(cache, at, cache->kept[at]);
    pthread_mutex_unlock(&cache->lock);
    return import;
}

static size_t bytes_of(const Import *import) {
    const Art *art = &import->art;
    size_t bytes = sizeof *import + import->warning_count * sizeof(Warning) +
                   catalog_bytes(&art->pool.catalog);
    for (const CellGrid *grid = art->grids; grid < art->grids + art->grid_count; grid++)
        bytes += sizeof *grid + (size_t)grid->columns * grid->rows * sizeof(Cell);
    for (size_t k = 0; k < art->animation_count; k++)
        bytes += sizeof(Tile) * art->animations[k].picture_count * art->animations[k].tile_count;
    return bytes;
}

void art_cache_keep(ArtCache *cache, const ImportKey *key, Import *import) {
    const size_t bytes = bytes_of(import);
    if (bytes > cache->capacity) return;
    pthread_mutex_lock(&cache->lock);
    if (position_of(cache, key) == cache->count) {
        while (cache->count == MOST_IMPORTS || cache->bytes + bytes > cache->capacity)
            drop_oldest(cache);
        put_first(cache, cache->count++, (Kept){*key, import, bytes});
        cache->bytes += bytes;
    }
    pthread_mutex_unlock(&cache->lock);
}

const Art *art_share(const Art *art) {
    if (art) atomic_fetch_add(&((Import *)art)->holders, 1);
    return art;
}

void art_release(const Art *art) {
    Import *import = (Import *)art;
    if (!import || atomic_fetch_sub(&import->holders, 1) > 1) return;
    for (size_t k = 0; k < art->grid_count; k++) memory_free(art->grids[k].cells);
    memory_free(art->grids);
    for (size_t k = 0; k < art->animation_count; k++) {
        memory_free(art->animations[k].tiles);
        memory_free(art->animations[k].durations);
    }
    memory_free(art->animations);
    tile_pool_free(&import->art.pool);
    memory_free(import->warnings);
    memory_free(import);
}
