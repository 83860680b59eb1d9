/* Finds a map's blocks in its tileset images, and draws them. */
#pragma once

#include "renderer/art/decode/sheet.h"
#include "renderer/spec/tile_map.h"

/* A Tileset with its image decoded and its sizes settled. */
typedef struct {
    const Tileset *given;
    const Sheet *sheet; /* NULL for a mask whose every pixel counts */
    uint32_t tile_width, tile_height, columns, count;
} OpenTileset;

/* A block placed on a canvas, by its top left corner. */
typedef struct {
    uint32_t block;
    int32_t x, y;
    LayerRole role;
} Stamp;

typedef struct {
    ArtPixel *pixels;
    int32_t width, height;
} Canvas;

Sheet *tileset_add_sheets(SheetSet *sheets, const TileMap *map, const Tileset *tileset, Job *job);
bool tileset_open(SheetSet *sheets, const TileMap *map, const Tileset *tileset, OpenTileset *open,
                  Job *job);

/* The last that starts at or before the block's id, or else the first. */
static inline const OpenTileset *tileset_for(const OpenTileset *sets, size_t count,
                                             uint32_t block) {
    while (count > 1) {
        const size_t half = count / 2;
        if (sets[half].given->first_id <= (block & BLOCK_ID_MASK)) sets += half;
        count -= half;
    }
    return sets;
}

static inline uint32_t tileset_number(const OpenTileset *set, uint32_t block) {
    return (block & BLOCK_ID_MASK) - set->given->first_id;
}

static inline int32_t stamp_width(const OpenTileset *set, uint32_t block) {
    return (int32_t)(block & BLOCK_FLIP_DIAGONAL ? set->tile_height : set->tile_width);
}

static inline int32_t stamp_height(const OpenTileset *set, uint32_t block) {
    return stamp_width(set, block ^ BLOCK_FLIP_DIAGONAL);
}

void tileset_draw(const OpenTileset *set, Stamp stamp, const Canvas *canvas);
