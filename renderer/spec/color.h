/* Colours as CRAM words: 0000 BBB0 GGG0 RRR0. */
#pragma once

#include <stdint.h>

typedef uint16_t Color;

/* As SGDK's rescomp does it: each channel's top three bits. */
static inline Color color_from_rgb(uint8_t red, uint8_t green, uint8_t blue) {
    return (Color)((blue >> 5) << 9 | (green >> 5) << 5 | (red >> 5) << 1);
}

/* Channel 0 is red, 1 green and 2 blue; a level is 0 to 7. */
static inline unsigned color_level(Color color, unsigned channel) {
    return (unsigned)color >> (1 + 4 * channel) & 7U;
}

static inline Color color_from_levels(unsigned red, unsigned green, unsigned blue) {
    return (Color)(blue << 9 | green << 5 | red << 1);
}

/* `part` out of `whole` of the way. */
static inline Color color_blend(Color from, Color to, uint64_t part, uint64_t whole) {
    unsigned levels[3];
    for (unsigned channel = 0; channel < 3; channel++)
        levels[channel] = (unsigned)((color_level(from, channel) * (whole - part) +
                                      color_level(to, channel) * part + whole / 2) /
                                     whole);
    return color_from_levels(levels[0], levels[1], levels[2]);
}
