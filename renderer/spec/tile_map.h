/* A world made of blocks cut from tileset images: a spec's `rows`, or a Tiled map. */
#pragma once

#include "renderer/spec/asset.h"

/* A block is Tiled's global tile id: 0 is empty, and the top bits mirror it. */
#define BLOCK_FLIP_X 0x80000000U
#define BLOCK_FLIP_Y 0x40000000U
#define BLOCK_FLIP_DIAGONAL 0x20000000U
#define BLOCK_ID_MASK 0x0FFFFFFFU

typedef struct {
    Asset image;
    uint32_t first_id;
    uint32_t tile_width, tile_height, margin, spacing;
} Tileset;

typedef struct {
    const uint32_t *blocks; /* columns * rows */
} TileLayer;

typedef struct {
    const char *pointer;
    uint32_t columns, rows, block_width, block_height;
    const Tileset *tilesets;
    size_t tileset_count;
    const TileLayer *layers; /* back to front */
    size_t layer_count;
} TileMap;
