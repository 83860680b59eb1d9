/* A scene's art: the pieces that a spec asks for, and the tiles, cells and colours made of them. */
#pragma once

#include "renderer/art/advice.h"
#include "renderer/art/picture.h"
#include "renderer/art/tiles.h"
#include "renderer/spec/atlas.h"
#include "renderer/spec/tile_map.h"

enum { ART_MAX_CELLS = 1 << 24 }; /* in all pieces together */

typedef enum { ART_IMAGES, ART_TILE_MAP, ART_ROAD, ART_ATLAS, ART_DRAWN, ART_BLANK } ArtKind;

/* One plane's art, or one sprite sheet. */
typedef struct {
    const char *pointer; /* its place in the spec, for messages */
    ArtKind kind;
    ArtUse use;

    /* ART_IMAGES: one PNG, or several joined in a strip. With tints, the strip is repeated once for
     * each, its channels multiplied by the tint's.
     * ART_ROAD: the light image, and perhaps the dark one.
     * ART_ATLAS: one PNG, whose pictures become a column. */
    bool stacked;
    const Asset *images;
    size_t image_count;
    const Color *tints;
    size_t tint_count;

    const TileMap *map;   /* ART_TILE_MAP */
    const Atlas *atlas;   /* ART_ATLAS */
    const Picture *drawn; /* ART_DRAWN */

    const struct PlaneSpec *overlays; /* NULL, or the plane whose animations and texts go on it */
} ArtPiece;

typedef struct {
    uint32_t columns, rows;
    Cell *cells; /* row by row */
    /* What must lie behind the cells for them to look like their first file: the colour of its
     * index 0, where only rescomp's rules make that transparent. Otherwise black. */
    Color backdrop;
} CellGrid;

/* Tiles that change together. Cells name them by consecutive numbers at the pool's end. */
typedef struct {
    uint32_t first_tile, tile_count, picture_count;
    Tile *tiles;           /* picture by picture; the pool holds the first */
    uint32_t *durations;   /* a map's, in frames for each picture; */
    uint32_t piece, index; /* or else which of a piece's `overlays` it is */
} ArtAnimation;

typedef struct {
    TilePool pool;
    uint32_t still_tiles; /* the pool's first; the rest are animated */
    ArtAnimation *animations;
    size_t animation_count;
    Color palette[64]; /* entries 0, 16, 32 and 48 are left to the backdrop */
    uint64_t used;     /* a bit for each palette entry that holds a colour of the art */
    uint64_t moved;    /* a bit for each entry that an indexed PNG uses but could not keep */
    CellGrid *grids;   /* one for each piece */
    size_t grid_count;
    uint64_t pixels, changed_pixels; /* opaque ones; those that fitting gave another colour */
} Art;
