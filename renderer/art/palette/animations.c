#include "renderer/art/palette/animations.h"

#include <stdlib.h>
#include <string.h>

static int by_clock(const void *left, const void *right) {
    const AnimatedTile *a = left, *b = right;
    return a->clock != b->clock ? (int)a->clock - (int)b->clock : (int)a->first - (int)b->first;
}

/* Finds the tile, or one that mirrors it in every picture, among `distinct`; or else adds it. */
static Cell share(Catalog *distinct, Pictures pictures, const PaintedTile *painted, Tile *room) {
    const size_t size = pictures.count * sizeof *room;
    Cell attributes = 0;
    for (Cell flips = CELL_FLIP_X | CELL_FLIP_Y;; flips--) {
        for (uint32_t k = 0; k < pictures.count; k++) {
            room[k] = tile_flipped(&painted[pictures.raw_tiles[k]].tile, flips);
            attributes |= painted[pictures.raw_tiles[k]].attributes;
        }
        const uint32_t number =
            (flips ? catalog_find(distinct, room, size) : catalog_add(distinct, room, size));
        if (number != CATALOG_ABSENT) return number << CELL_TILE_SHIFT | flips | attributes;
    }
}

static void add_animation(Art *art, const Clock *clock, const Catalog *distinct) {
    const uint32_t pictures = clock->picture_count, count = distinct->count;
    ArtAnimation *animation = &art->animations[art->animation_count++];
    *animation = (ArtAnimation){art->pool.count,
                                count,
                                pictures,
                                memory_zeroed((size_t)count * pictures, sizeof(Tile)),
                                .piece = clock->piece,
                                .index = clock->index};
    if (clock->timed)
        animation->durations = memcpy(memory_zeroed(pictures, sizeof(uint32_t)), clock->durations,
                                      pictures * sizeof(uint32_t));
    for (uint32_t number = 0; number < count; number++) {
        const Tile *own = catalog_item(distinct, number);
        tile_pool_add_unshared(&art->pool, own);
        for (size_t k = 0; k < pictures; k++) animation->tiles[k * count + number] = own[k];
    }
}

void animations_gather(Art *art, const Cutting *cutting, const uint32_t *uses,
                       const PaintedTile *painted, Cell *cells) {
    const AnimatedTiles *animated = &cutting->animated;
    art->still_tiles = art->pool.count;
    if (!animated->tiles.size) return;
    art->animations = memory_zeroed(animated->clocks.count, sizeof *art->animations);
    const size_t count = animated->tiles.size / sizeof(AnimatedTile);
    AnimatedTile *tiles =
        memcpy(memory_zeroed(count, sizeof *tiles), animated->tiles.data, animated->tiles.size);
    qsort(tiles, count, sizeof *tiles, by_clock);
    Catalog distinct = {0};
    Buffer room = {0};
    for (size_t k = 0; k < count; k++) {
        const uint32_t *first = (const uint32_t *)animated->pictures.data + tiles[k].first;
        const Pictures pictures = cutting_pictures(cutting, first);
        if (uses[*first])
            cells[*first] = (art->pool.count << CELL_TILE_SHIFT) +
                            share(&distinct, pictures, painted,
                                  (Tile *)buffer_reserve(&room, pictures.count * sizeof(Tile)));
        if (k + 1 < count && tiles[k + 1].clock == tiles[k].clock) continue;
        if (distinct.count) add_animation(art, pictures.clock, &distinct);
        catalog_free(&distinct);
    }
    buffer_free(&room);
    memory_free(tiles);
}
