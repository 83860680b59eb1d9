/* A world made of blocks cut from tileset images: a spec's `rows`, or a Tiled map. */
#pragma once

#include "renderer/spec/asset.h"
#include "renderer/spec/color.h"

/* A block is Tiled's global tile id: 0 is empty, and the top bits mirror it. */
#define BLOCK_FLIP_X 0x80000000U
#define BLOCK_FLIP_Y 0x40000000U
#define BLOCK_FLIP_DIAGONAL 0x20000000U
#define BLOCK_ID_MASK 0x0FFFFFFFU

/* Image layers' ids lie above those of any tile. */
enum { FIRST_IMAGE_ID = 1 << 27 };

static inline bool block_is_image(uint32_t block) {
    return (block & BLOCK_ID_MASK) >= FIRST_IMAGE_ID;
}

typedef struct {
    Asset image;
    uint32_t first_id;
    uint32_t tile_width, tile_height, margin, spacing;

    /* The rest is Tiled's, and may be left at 0. */
    uint32_t columns;   /* how many the image held when the map was saved */
    bool single;        /* one tile: the image from `left`, `top` on, where it has no size */
    bool fills_block;   /* Tiled would scale its tiles to the map's blocks */
    uint32_t left, top; /* where the first tile lies in the image, margin aside */
    int32_t offset_x, offset_y; /* moves its tiles when they are drawn */
    uint8_t anchor[2];          /* of an object, in half tiles from the bottom left corner */
    uint32_t key;               /* 0, or 0xFFrrggbb: a colour that is transparent */
} Tileset;

typedef enum {
    LAYER_PLAIN,
    LAYER_HIGH, /* its tiles have priority */
    LAYER_MASK, /* not shown: gives priority to the cells that it covers, in the layers before it */
} LayerRole;

/* A tile that lies anywhere, by its tileset's anchor. */
typedef struct {
    uint32_t block;
    int32_t x, y;
    uint32_t width, height; /* 0 for the tile's own */
} TileObject;

typedef struct {
    const uint32_t *blocks; /* columns * rows; NULL for an image or objects */
    const char *name;       /* may be NULL */
    int32_t offset_x, offset_y;
    LayerRole role;

    /* The rest is Tiled's, and may be left at 0. Pairs are x and y. */
    uint32_t image;            /* the id of a tileset that is one tile, with its size set */
    bool repeats[2];           /* the image's */
    const TileObject *objects; /* back to front */
    size_t object_count;
    uint32_t extent[2]; /* theirs, from the offset */
    /* For whoever moves the plane: its factors, and the plane that its name or a group's asks for,
     * as 'a', 'b' or 0. */
    double parallax[2];
    char plane;
} TileLayer;

/* Longer than any run, for an animation that ends. */
enum { DURATION_FOR_EVER = 1 << 30 };

/* A place in a list of durations, and for how many more frames it lasts. */
typedef struct {
    uint32_t index, left;
} Step;

/* The list repeats. */
static inline Step step_on_frame(const uint32_t *durations, uint32_t count, uint64_t frame) {
    uint64_t period = durations[0];
    for (uint32_t k = 1; k < count; k++) period += durations[k];
    uint32_t index = 0;
    for (frame %= period; frame >= durations[index]; index++) frame -= durations[index];
    return (Step){index, durations[index] - (uint32_t)frame};
}

/* A block that shows other tiles in turn. */
typedef struct {
    uint32_t id, count;
    const uint32_t *ids;
    const uint32_t *durations; /* in frames: each 1 or more, and DURATION_FOR_EVER at most in all */
} BlockAnimation;

typedef struct {
    const char *pointer;
    uint32_t columns, rows, block_width, block_height;
    const Tileset *tilesets; /* by rising first_id */
    size_t tileset_count;
    const TileLayer *layers; /* back to front */
    size_t layer_count;

    /* The rest is Tiled's, and may be left at 0. */
    bool tiled; /* images are read as Tiled shows them: with a swatch header, and with index 0 */
    bool infinite;
    bool cropped;     /* the spec chose the world's edges, so what they cut off is not missed */
    uint32_t size[2]; /* the world's, in pixels; 0 for that of its blocks */
    uint32_t room[2]; /* what an infinite map grew by, for its layers' offsets */
    int32_t parallax_origin[2];
    const BlockAnimation *animations; /* by rising id */
    size_t animation_count;
    bool has_background;
    Color background;
    bool leftward, upward; /* the order in which tiles that overlap are drawn */
} TileMap;
