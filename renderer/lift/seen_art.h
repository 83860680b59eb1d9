/* Watches a run of frames for what the planes show where, and in which colours. */
#pragma once

#include "renderer/lift/footage.h"
#include "support/catalog.h"
#include "vdpmodel/vdp/composer.h"

enum { TILE_COUNT = VRAM_BYTES / TILE_BYTES, CELL_PIXELS = CELL_SIDE * CELL_SIDE };
enum { NO_LOOK = UINT32_MAX };

/* A cell of a plane's world, which is as large as the spec's motion makes it. */
typedef struct {
    int32_t at[AXES];
    uint32_t look, votes; /* the look that it had for most of the time, if one did */
    uint16_t name;        /* the word that gave that look */
    bool changes;         /* it was seen with another name and another look */
    uint32_t last_look, last_frame;
    uint16_t last_name;
    uint32_t frames; /* on which it was in sight */
} SeenCell;

typedef struct {
    uint32_t frame;
    uint32_t tile; /* in `SeenArt.tiles` */
} TileChange;

typedef struct {
    Catalog places; /* numbers the cells */
    Buffer cells;
} SeenPlane;

typedef struct {
    uint32_t frames;
    SeenPlane planes[ALL_PLANES];
    Catalog looks; /* of CELL_PIXELS layer pixels */
    Catalog tiles; /* of TILE_BYTES */
    Buffer changes[TILE_COUNT];
    bool animated[TILE_COUNT]; /* it changed under a cell that was in sight */
    Catalog palettes;          /* of CRAM_ENTRIES colours, with the backdrop's as entry 0 */
    uint32_t (*palette_of)[SCREEN_MAX_HEIGHT];
    /* As a line near the middle of the run saw it. Without one, the display was never on. */
    bool has_typical;
    Vdp typical;
    bool has_sprites, has_interlace;
    bool overflowed; /* there were more cells than it keeps */
} SeenArt;

/* Plays the reel beside the spec that was lifted from it. NULL where that fails. */
SeenArt *seen_art_take(Reel *reel, const Spec *spec, Arena *arena, Job *job);
void seen_art_free(SeenArt *seen);

/* The look of a name-table word, given its tile's bytes. */
uint32_t seen_art_look(SeenArt *seen, unsigned name, const uint8_t *tile);

static inline const uint8_t *tile_named(const Vdp *vdp, unsigned name) {
    return vdp->vram + (size_t)(name & NAME_TILE) * TILE_BYTES;
}

/* The cell's word, wherever in or beyond the name table it is. */
uint16_t name_in_table(const Vdp *vdp, unsigned plane, int32_t column, int32_t row);

/* The remainder that is never negative. */
static inline int32_t wrapped(int32_t place, int32_t size) {
    return (place % size + size) % size;
}
