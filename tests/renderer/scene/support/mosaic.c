#include "tests/renderer/scene/support/mosaic.h"

#include "renderer/encode/png/parts.h"
#include "support/memory.h"
#include "support/random.h"

uint16_t mosaic_color(unsigned index) {
    return (uint16_t)((index & 7) << 9 | (index >> 3) * 6 << 5 | (index * 3 & 7) << 1);
}

Mosaic mosaic_new(int width, int height, uint32_t tiles, uint64_t seed, Buffer *png) {
    const Mosaic mosaic = {width, height, memory_zeroed((size_t)width, (size_t)height)};
    for (int top = 0; top < height; top += 8)
        for (int left = 0; left < width; left += 8) {
            uint64_t tile = random_below(&seed, tiles);
            for (int k = 0; k < 64; k++)
                mosaic.pixels[(top + k / 8) * width + left + k % 8] =
                    (uint8_t)random_below(&tile, 16);
        }
    uint8_t palette[16][3];
    for (unsigned index = 0; index < 16; index++)
        for (unsigned channel = 0; channel < 3; channel++)
            palette[index][channel] =
                (uint8_t)((mosaic_color(index) >> (8 - 4 * channel) & 15) << 4);
    png->size = 0;
    png_append_indexed(png, &(IndexedImage){(uint32_t)width, (uint32_t)height, mosaic.pixels,
                                            (const uint8_t(*)[3])palette, 16});
    return mosaic;
}

void mosaic_free(Mosaic *mosaic) {
    memory_free(mosaic->pixels);
}
