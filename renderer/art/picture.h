/* Art in the hardware's colours, before it has palette lines or tiles. */
#pragma once

#include "renderer/spec/asset.h"
#include "renderer/spec/color.h"
#include "support/job.h"
#include "support/memory.h"

/* A pixel is 0 where transparent, else PICTURE_OPAQUE | Color. */
enum { PICTURE_OPAQUE = 0x8000, PICTURE_COLOR = 0x0EEE };

typedef struct {
    uint32_t width, height; /* multiples of 8 */
    uint16_t *pixels;
} Picture;

/* All transparent. */
static inline Picture picture_new(uint32_t width, uint32_t height) {
    return (Picture){width, height, memory_zeroed((size_t)width * height, sizeof(uint16_t))};
}

static inline void picture_free(Picture *picture) {
    memory_free(picture->pixels);
    *picture = (Picture){0};
}
