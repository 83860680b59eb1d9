/* The work on pixels, for any processor and for wide vectors.
 *
 * A layer pixel is a CRAM index plus LAYER_PRIORITY. It is transparent where its low four bits are
 * 0, and keeps its cell's priority even then. */
#pragma once

#include "vdpmodel/vdp/vdp.h"

enum {
    LAYER_PRIORITY = 0x80,
    LAYER_INDEX = 0x3F,
    LAYER_COLOR = 0x0F,
    SPRITE_MAX_WIDTH = 32,
    MERGE_WIDTH = 64,
    /* Sprite colours that shade what lies under them instead of being drawn. */
    OPERATOR_HIGHLIGHT = 62,
    OPERATOR_SHADOW = 63,
    COLOR_NEVER_SHADOWED = 14,
};

/* The bits of a name-table word. */
enum {
    NAME_FLIP_Y = 0x1000,
    NAME_FLIP_X = 0x0800,
    NAME_TILE = 0x07FF,
    TILE_BYTES = 32,
    PAIR_BYTES = 4
};

static inline uint8_t name_attributes(unsigned name) {
    return (uint8_t)((name >> 8 & LAYER_PRIORITY) | (name >> 9 & 0x30));
}

typedef struct Layers {
    const uint8_t *a, *b;
    const uint8_t *sprites; /* NULL where the line has none */
    uint8_t backdrop;
    bool shades;
} Layers;

/* Pairs of cells that lie side by side, to be decoded to 8 rows of a strip. */
typedef struct {
    uint8_t *out;
    const uint8_t *names; /* big-endian words */
    unsigned count;
    unsigned top_row; /* the cells' row that goes first; those above it come last */
} PairRun;

typedef struct Composer {
    void (*decode_pairs)(const uint8_t *vram, const PairRun *runs, unsigned count);
    /* `out` needs SPRITE_MAX_WIDTH bytes of room on either side of the screen. */
    void (*draw_sprites)(uint8_t *out, const uint8_t *vram, const SpriteLine *line, unsigned y);
    /* Settles priority, shadow and highlight. `width` is a multiple of MERGE_WIDTH. */
    void (*merge)(uint8_t *out, const Layers *layers, unsigned width);
} Composer;

static inline uint16_t sprite_cell_address(const Sprite *sprite, unsigned y, unsigned cell) {
    return (uint16_t)(sprite->origin + y * sprite->line_step + cell * sprite->cell_step);
}

const Composer *composer_portable(void);
/* Each is NULL where the processor lacks it. */
const Composer *composer_avx2(void);
const Composer *composer_avx512(void);

/* What those two share. */
void avx2_decode_pairs(const uint8_t *vram, const PairRun *runs, unsigned count);
void avx2_draw_sprites(uint8_t *out, const uint8_t *vram, const SpriteLine *line, unsigned y);
