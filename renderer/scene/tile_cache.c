#include "renderer/scene/tile_cache.h"

#include <string.h>

void tile_cache_start(TileCache *cache, const TilePool *art, const VramMap *map) {
    *cache = (TileCache){
        .art = art,
        .painted = tile_pool_new(),
        .tiles = memory_zeroed(art->count, sizeof *cache->tiles),
        .tile_capacity = art->count,
        .frame = 1,
    };
    for (unsigned slot = map->fixed_tiles; slot < TILE_SLOTS; slot++)
        if (vram_slot_is_free(map, slot)) cache->free_slots[cache->slot_count++] = (uint16_t)slot;
}

void tile_cache_free(TileCache *cache) {
    tile_pool_free(&cache->painted);
    memory_free(cache->tiles);
    buffer_free(&cache->missing);
}

Cell tile_cache_paint(TileCache *cache, const Tile *tile) {
    const Cell cell = tile_pool_share(&cache->painted, tile);
    const size_t needed = (size_t)cache->art->count + cache->painted.count,
                 had = cache->tile_capacity;
    if (needed > had) {
        cache->tile_capacity = needed + cache->painted.count;
        cache->tiles = memory_resized(cache->tiles, cache->tile_capacity, sizeof *cache->tiles);
        memset(cache->tiles + had, 0, (cache->tile_capacity - had) * sizeof *cache->tiles);
    }
    return cell >> CELL_TILE_SHIFT ? cell + (cache->art->count << CELL_TILE_SHIFT) : 0;
}

void tile_cache_begin(TileCache *cache) {
    cache->frame++;
    cache->wanted = 0;
    cache->missing.size = 0;
}

void tile_cache_want(TileCache *cache, uint32_t tile) {
    CachedTile *cached = &cache->tiles[tile];
    if (cached->wanted_on == cache->frame) return;
    if (cached->wanted_on == cache->frame - 1)
        cache->slot_used_on[cached->slot] = cache->frame;
    else
        buffer_append(&cache->missing, &tile, sizeof tile);
    cached->wanted_on = cache->frame;
    cache->wanted++;
}

bool tile_cache_load(TileCache *cache, WriteList *writes) {
    if (cache->wanted > cache->slot_count) return false;
    writes->streamed_tiles = cache->wanted;
    const uint32_t *missing = (const uint32_t *)cache->missing.data;
    for (size_t k = 0; k < cache->missing.size / sizeof *missing; k++) {
        /* Going round the slots gives long runs, and so few transfers. */
        while (cache->slot_used_on[cache->free_slots[cache->next_slot]] == cache->frame)
            cache->next_slot = (cache->next_slot + 1) % cache->slot_count;
        const uint32_t tile = missing[k], art_tiles = cache->art->count;
        const uint16_t slot = cache->tiles[tile].slot = cache->free_slots[cache->next_slot];
        cache->slot_used_on[slot] = cache->frame;
        const BlockWrite block = {WRITE_TILES, VDP_VRAM, (uint16_t)(slot * TILE_BYTES), 2,
                                  TILE_WORDS};
        tile_words(tile < art_tiles ? &cache->art->tiles[tile]
                                    : &cache->painted.tiles[tile - art_tiles],
                   write_list_block(writes, block));
    }
    return true;
}
