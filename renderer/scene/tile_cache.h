/* Keeps the streamed tiles that are on screen in VRAM's free slots.
 *
 * For each frame: tile_cache_begin, tile_cache_want for every tile shown, tile_cache_load, and then
 * tile_cache_slot. A tile counts as loaded only while every frame wants it. */
#pragma once

#include "renderer/scene/vram.h"
#include "renderer/scene/write_list.h"

typedef struct {
    uint32_t wanted_on; /* the frame, counted from 2 so that 0 is long ago */
    uint16_t slot;
} CachedTile;

typedef struct {
    const TilePool *art;
    TilePool painted; /* numbered on from the art's */
    CachedTile *tiles;
    size_t tile_capacity;
    uint32_t frame, wanted;
    Buffer missing;
    uint16_t free_slots[TILE_SLOTS];
    uint32_t slot_used_on[TILE_SLOTS];
    size_t slot_count, next_slot;
} TileCache;

void tile_cache_start(TileCache *cache, const TilePool *art, const VramMap *map);
void tile_cache_free(TileCache *cache);

/* A cell for a tile that is not part of the art. */
Cell tile_cache_paint(TileCache *cache, const Tile *tile);

void tile_cache_begin(TileCache *cache);
void tile_cache_want(TileCache *cache, uint32_t tile);
/* False where more are wanted than there are slots. */
bool tile_cache_load(TileCache *cache, WriteList *writes);

static inline uint16_t tile_cache_slot(const TileCache *cache, uint32_t tile) {
    return cache->tiles[tile].slot;
}
