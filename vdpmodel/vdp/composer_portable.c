#include "vdpmodel/vdp/composer.h"

#include "vdpmodel/vdp/memory.h"

#include <string.h>

enum { BLOCK = 32 };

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

static void decode_pairs(uint8_t *out, size_t stride, const uint8_t *vram, const uint8_t *names,
                         unsigned count) {
    for (unsigned cell = 0; cell < 2 * count; cell++, out += CELL_SIDE) {
        const unsigned name = word_at(names + 2 * cell);
        const uint8_t *tile = vram + (name & NAME_TILE) * TILE_BYTES;
        const unsigned flip = name & NAME_FLIP_Y ? CELL_SIDE - 1 : 0;
        const uint64_t attributes = each_byte * name_attributes(name);
        for (unsigned row = 0; row < CELL_SIDE; row++) {
            const uint64_t colors = row_colors(tile + 4 * (row ^ flip), name & NAME_FLIP_X);
            const uint64_t pixels = memory_order(colors) | attributes;
            memcpy(out + row * stride, &pixels, sizeof pixels);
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

/* `back` must be opaque, or else of low priority. */
static bool shows_over(uint8_t front, uint8_t back) {
    return ((front & LAYER_COLOR) != 0) & ((back & ~front & LAYER_PRIORITY) == 0);
}

static uint8_t over(uint8_t front, uint8_t back) {
    return shows_over(front, back) ? front : back;
}

static uint8_t shade(uint8_t sprite, uint8_t planes, bool lit) {
    const uint8_t index = sprite & LAYER_INDEX, under = planes & LAYER_INDEX;
    const uint8_t level = lit ? PIXEL_NORMAL : PIXEL_SHADOW;
    if (!shows_over(sprite, planes)) return under | level;
    if (index == OPERATOR_HIGHLIGHT) return under | (lit ? PIXEL_HIGHLIGHT : PIXEL_NORMAL);
    if (index == OPERATOR_SHADOW) return under | PIXEL_SHADOW;
    if (sprite & LAYER_PRIORITY || (sprite & LAYER_COLOR) == COLOR_NEVER_SHADOWED) return index;
    return index | level;
}

/* Blocks of a fixed size in a local array are what compilers turn into vector code unasked. */
static void merge(uint8_t *out, const Layers *layers, unsigned width) {
    static const uint8_t no_sprites[SCREEN_MAX_WIDTH];
    const uint8_t *a = layers->a, *b = layers->b;
    const uint8_t *sprites = layers->sprites ? layers->sprites : no_sprites;
    for (size_t x = 0; x < width; x += BLOCK) {
        uint8_t block[BLOCK];
        for (size_t i = 0; i < BLOCK; i++)
            block[i] = over(a[x + i], over(b[x + i], layers->backdrop));
        if (layers->shades) {
            for (size_t i = 0; i < BLOCK; i++)
                block[i] = shade(sprites[x + i], block[i], (a[x + i] | b[x + i]) & LAYER_PRIORITY);
        } else {
            for (size_t i = 0; i < BLOCK; i++)
                block[i] = over(sprites[x + i], block[i]) & LAYER_INDEX;
        }
        memcpy(out + x, block, BLOCK);
    }
}

const Composer *composer_portable(void) {
    static const Composer composer = {decode_pairs, draw_sprites, merge};
    return &composer;
}
