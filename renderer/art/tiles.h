/* A set of distinct 8x8 tiles, and cells that refer to them. */
#pragma once

#include "support/catalog.h"

/* Eight rows of eight 4-bit pixels, the left one in the top bits. */
typedef struct {
    uint32_t rows[8];
} Tile;

/* A tile's number in its pool << CELL_TILE_SHIFT, over the top five bits of a name-table word.
 * Tile 0 is the transparent one, so cell 0 is empty. */
typedef uint32_t Cell;

enum {
    CELL_FLIP_X = 1,
    CELL_FLIP_Y = 2,
    CELL_LINE_SHIFT = 2,
    CELL_PRIORITY = 16,
    CELL_TILE_SHIFT = 5,
    CELL_ATTRIBUTES = (1 << CELL_TILE_SHIFT) - 1,
};

typedef struct {
    Tile *tiles;
    uint32_t count;
    Catalog catalog; /* owns the tiles */
} TilePool;

/* Holds tile 0. */
TilePool tile_pool_new(void);
void tile_pool_free(TilePool *pool);

/* Finds the tile or a mirror image of it, or else adds it. The cell has the number and flips. */
Cell tile_pool_share(TilePool *pool, const Tile *tile);

/* Gives it a number of its own. Nothing may be shared after that. */
uint32_t tile_pool_add_unshared(TilePool *pool, const Tile *tile);

Tile tile_flipped(const Tile *tile, Cell flips);

/* The tile as the cell shows it, flips applied. */
Tile tile_pool_shown(const TilePool *pool, Cell cell);
