/* How different two hardware colours look. Whole numbers only, so every processor agrees. */
#pragma once

#include "renderer/art/decode/pixel.h"

typedef struct {
    int32_t luma, blue, red;
} Appearance;

/* Luma and two colour differences of the levels that the console puts out. */
static inline Appearance appearance_of(Rgb9 color) {
    static const int32_t RAMP[8] = {0, 52, 87, 116, 144, 172, 206, 255};
    const int32_t red = RAMP[color & 7], green = RAMP[color >> 3 & 7], blue = RAMP[color >> 6];
    const int32_t luma = (77 * red + 150 * green + 29 * blue) / 256;
    return (Appearance){luma, (blue - luma) * 4 / 8, (red - luma) * 5 / 8};
}

/* Squared, and below FARTHEST. Only equal colours give 0. */
static inline uint32_t appearance_distance(Appearance a, Appearance b) {
    const int32_t luma = a.luma - b.luma, blue = a.blue - b.blue, red = a.red - b.red;
    return (uint32_t)(luma * luma + blue * blue + red * red);
}

static inline uint32_t color_distance(Rgb9 a, Rgb9 b) {
    return appearance_distance(appearance_of(a), appearance_of(b));
}

enum { FARTHEST = 1 << 18 };
