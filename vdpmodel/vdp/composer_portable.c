#include "vdpmodel/vdp/composer.h"

#include "vdpmodel/vdp/memory.h"

#include <string.h>

#define MERGE_BYTES 16
#define MERGE_TARGET
#include "vdpmodel/vdp/merge.h"

static const uint64_t each_byte = 0x0101010101010101;

/* A tile's row as eight colours, the leftmost in the lowest byte. */
static uint64_t row_colors(const uint8_t *row, bool mirrored) {
    const uint64_t spread =
        row[0] | (uint64_t)row[1] << 16 | (uint64_t)row[2] << 32 | (uint64_t)row[3] << 48;
    const uint64_t colors = (spread >> 4 | spread << 8) & each_byte * LAYER_COLOR;
    return mirrored ? __builtin_bswap64(colors) : colors;
}

/* Between a number with the leftmost pixel in its lowest byte and the pixels in memory. */
static uint64_t memory_order(uint64_t pixels) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(pixels) : pixels;
}

static void decode_pairs(const uint8_t *vram, const PairRun *runs, unsigned count) {
    for (const PairRun *run = runs; run < runs + count; run++) {
        for (unsigned cell = 0; cell < 2U * run->count; cell++) {
            const unsigned name = word_at(run->names + 2 * cell);
            const uint8_t *tile = vram + (name & NAME_TILE) * TILE_BYTES;
            const unsigned flip = name & NAME_FLIP_Y ? CELL_SIDE - 1 : 0;
            const uint64_t attributes = each_byte * name_attributes(name);
            uint8_t *out = run->out + cell * CELL_SIDE;
#pragma GCC unroll 8
            for (unsigned row = 0; row < CELL_SIDE; row++) {
                const uint8_t *bytes = tile + 4 * ((row + run->top_row) % CELL_SIDE ^ flip);
                const uint64_t pixels =
                    memory_order(row_colors(bytes, name & NAME_FLIP_X)) | attributes;
                memcpy(out + row * STRIP_WIDTH, &pixels, sizeof pixels);
            }
        }
    }
}

static void draw_sprites(uint8_t *out, const uint8_t *vram, const SpriteLine *line, unsigned y) {
    for (unsigned i = line->count; i--;) {
        const Sprite *sprite = &line->shown[i];
        for (unsigned cell = 0; cell < sprite->cells; cell++) {
            const uint8_t *row = vram + sprite_cell_address(sprite, y, cell);
            const uint64_t colors = memory_order(row_colors(row, sprite->mirrored));
            const uint64_t opaque = ((colors + each_byte * LAYER_COLOR) >> 4 & each_byte) * 0xFF;
            uint8_t *place = out + sprite->x + cell * CELL_SIDE;
            uint64_t pixels;
            memcpy(&pixels, place, sizeof pixels);
            pixels = (pixels & ~opaque) | ((colors | each_byte * sprite->attributes) & opaque);
            memcpy(place, &pixels, sizeof pixels);
        }
    }
}

const Composer *composer_portable(void) {
    static const Composer composer = {decode_pairs, draw_sprites, merge};
    return &composer;
}
