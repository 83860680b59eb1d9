/* The first half of an import: cuts every piece into distinct raw tiles of 8x8 pixels. */
#pragma once

#include "renderer/art/art.h"
#include "renderer/art/decode/sheet.h"

/* A tile before it has a palette line. */
typedef struct {
    ArtPixel pixels[64];
    /* Raw tiles with one owner take one palette line. It is 0 for none, 1 + a piece, or
     * ANIMATED_OWNER + an animated tile. */
    uint32_t owner;
} RawTile;

enum { ANIMATED_OWNER = 1 << 30 };

/* What steps animated tiles through their pictures: a map's durations, or an animation of the
 * spec. */
typedef struct {
    uint32_t picture_count;
    bool timed;
    uint8_t unused[3];
    uint32_t piece, index;
    uint32_t durations[];
} Clock;

/* Cells name it by its first picture's raw tile. */
typedef struct {
    uint32_t clock;
    uint32_t first; /* of its pictures, in the list of them all */
} AnimatedTile;

typedef struct {
    Catalog clocks;
    Catalog looks;   /* each tile's clock and pixels, so that it is made once */
    Buffer tiles;    /* of AnimatedTile */
    Buffer pictures; /* raw tile numbers */
} AnimatedTiles;

/* Until the import's second half, a grid's cells are raw tile numbers. */
typedef struct {
    SheetSet sheets;
    Catalog raw_tiles;
    AnimatedTiles animated;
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

/* A raw tile in each of its pictures. A still one has no clock, and one picture. */
typedef struct {
    const Clock *clock;
    const uint32_t *raw_tiles;
    uint32_t count;
} Pictures;

/* Good until the next tile is added, and while `*number` is. */
Pictures cutting_pictures(const Cutting *cutting, const uint32_t *number);
/* Adds a tile that has the clock's pictures, or with no clock one. Where they are all alike, it is
 * a still one. */
bool cutting_add_pictures(Cutting *cutting, const Clock *clock, RawTile *pictures,
                          uint32_t *number);

/* Sets the grid's size, within the limit on cells. */
bool cutting_size_grid(Cutting *cutting, uint64_t columns, uint64_t rows, CellGrid *grid);
/* For long loops: the deadline, and the limit on distinct raw tiles. */
bool cutting_continues(Cutting *cutting);
void cutting_free(Cutting *cutting);

/* The grids' sizes alone. */
bool measure_pieces(Cutting *cutting, const ArtPiece *pieces, size_t count, CellGrid *grids);
/* The caller frees the grids' cells, also after a failure. */
bool cut_pieces(Cutting *cutting, const ArtPiece *pieces, size_t count, CellGrid *grids);
