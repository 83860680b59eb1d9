#include "renderer/art/tiles.h"

static uint32_t row_mirrored(uint32_t row) {
    row = __builtin_bswap32(row);
    return (row & 0x0F0F0F0F) << 4 | (row >> 4 & 0x0F0F0F0F);
}

Tile tile_flipped(const Tile *tile, Cell flips) {
    Tile result;
    for (unsigned y = 0; y < 8; y++) {
        const uint32_t row = tile->rows[flips & CELL_FLIP_Y ? 7 - y : y];
        result.rows[y] = flips & CELL_FLIP_X ? row_mirrored(row) : row;
    }
    return result;
}

TilePool tile_pool_new(void) {
    TilePool pool = {0};
    tile_pool_share(&pool, &(Tile){0});
    return pool;
}

void tile_pool_free(TilePool *pool) {
    catalog_free(&pool->catalog);
    *pool = (TilePool){0};
}

Cell tile_pool_share(TilePool *pool, const Tile *tile) {
    for (Cell flips = 0; flips <= (CELL_FLIP_X | CELL_FLIP_Y); flips++) {
        const Tile image = tile_flipped(tile, flips);
        const uint32_t number = catalog_find(&pool->catalog, &image, sizeof image);
        if (number != CATALOG_ABSENT) return number << CELL_TILE_SHIFT | flips;
    }
    const uint32_t number = catalog_add(&pool->catalog, tile, sizeof *tile);
    pool->tiles = (Tile *)pool->catalog.items.data;
    pool->count = pool->catalog.count;
    return number << CELL_TILE_SHIFT;
}

uint32_t tile_pool_add_unshared(TilePool *pool, const Tile *tile) {
    buffer_append(&pool->catalog.items, tile, sizeof *tile);
    pool->tiles = (Tile *)pool->catalog.items.data;
    return pool->count++;
}

Tile tile_pool_shown(const TilePool *pool, Cell cell) {
    return tile_flipped(&pool->tiles[cell >> CELL_TILE_SHIFT], cell);
}
