/* The first half of an import: cuts every piece into distinct raw tiles of 8x8 pixels. */
#pragma once

#include "renderer/art/art.h"
#include "renderer/art/decode/sheet.h"

/* A tile before it has a palette line. */
typedef struct {
    ArtPixel pixels[64];
    uint32_t owner; /* 0, or 1 + the piece whose raw tiles must all take one palette line */
} RawTile;

/* Until the import's second half, a grid's cells are raw tile numbers. */
typedef struct {
    SheetSet sheets;
    Catalog raw_tiles;
    uint64_t cell_count;
    const char *pointer; /* of the piece being cut */
    ArtUse use;
    uint32_t owner; /* for its raw tiles */
    Job *job;
} Cutting;

static inline const RawTile *raw_tile_at(const Cutting *cutting, uint32_t number) {
    return (const RawTile *)cutting->raw_tiles.items.data + number;
}

/* Gives the raw tile the current owner, and returns its number. */
static inline uint32_t cutting_add(Cutting *cutting, RawTile *raw_tile) {
    raw_tile->owner = cutting->owner;
    return catalog_add(&cutting->raw_tiles, raw_tile, sizeof *raw_tile);
}

/* Sets the grid's size, within the limit on cells. */
bool cutting_size_grid(Cutting *cutting, uint64_t columns, uint64_t rows, CellGrid *grid);
/* For long loops: the deadline, and the limit on distinct raw tiles. */
bool cutting_continues(Cutting *cutting);
void cutting_free(Cutting *cutting);

/* The grids' sizes alone. */
bool measure_pieces(Cutting *cutting, const ArtPiece *pieces, size_t count, CellGrid *grids);
/* The caller frees the grids' cells, also after a failure. */
bool cut_pieces(Cutting *cutting, const ArtPiece *pieces, size_t count, CellGrid *grids);
