/* Seeded indexed art, as pixels and as a PNG. */
#pragma once

#include "support/bytes.h"

typedef struct {
    int width, height;
    uint8_t *pixels; /* indices 0 to 15 */
} Mosaic;

/* Made of up to `tiles` different tiles. Appends its PNG to `png`. */
Mosaic mosaic_new(int width, int height, uint32_t tiles, uint64_t seed, Buffer *png);
void mosaic_free(Mosaic *mosaic);

/* The colour of an index, as frame_color gives it. Index 0 shows a black backdrop. */
uint16_t mosaic_color(unsigned index);
