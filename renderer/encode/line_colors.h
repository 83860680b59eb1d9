/* The colour of each pixel value, followed down a frame's lines. */
#pragma once

#include "renderer/encode/lookup.h"
#include "vdpmodel/vdp/frame.h"

typedef struct {
    const Frame *frame;
    const uint16_t *palette; /* that `steps` was made from */
    unsigned values;         /* a bound on the frame's pixel values */
    WordMap steps;
} LineColors;

void line_colors_start(LineColors *colors, const Frame *frame);
/* Moves to a line. Returns a bit for each CRAM entry that changed: all, the first time. */
uint64_t line_colors_seek(LineColors *colors, unsigned y);
/* Moves to a line and writes its pixels as little-endian steps. */
void line_colors_expand(LineColors *colors, unsigned y, uint8_t *to);

static inline uint16_t line_colors_steps(const LineColors *colors, unsigned pixel) {
    return (uint16_t)(colors->steps.high[pixel] << 8 | colors->steps.low[pixel]);
}
