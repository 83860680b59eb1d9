/* Priority, shadow and highlight, in the compiler's own vectors. Each composer includes this after
 * defining MERGE_BYTES, its vector size, and MERGE_TARGET, its functions' attributes. */
#pragma once

#include "vdpmodel/vdp/composer.h"

#include <string.h>

/* Signed, so that a pixel of high priority is below 0. A comparison gives -1 where it holds. */
typedef int8_t Pixels __attribute__((vector_size(MERGE_BYTES)));

MERGE_TARGET static inline Pixels pixels_at(const uint8_t *bytes) {
    Pixels pixels;
    memcpy(&pixels, bytes, sizeof pixels);
    return pixels;
}

MERGE_TARGET static inline Pixels choose(Pixels condition, Pixels then, Pixels otherwise) {
    return otherwise ^ (condition & (then ^ otherwise));
}

/* `back` must be opaque, or else of low priority. */
MERGE_TARGET static inline Pixels is_hidden(Pixels front, Pixels back) {
    return (((front & LAYER_COLOR) - 1) | (back & ~front)) < 0;
}

MERGE_TARGET static inline Pixels over(Pixels front, Pixels back) {
    return choose(is_hidden(front, back), back, front);
}

/* `lit` is where either plane's cell has high priority, opaque or not. */
MERGE_TARGET static inline Pixels shade(Pixels sprite, Pixels planes, Pixels lit) {
    const Pixels shows = ~is_hidden(sprite, planes), index = sprite & LAYER_INDEX;
    const Pixels brightens = shows & (index == OPERATOR_HIGHLIGHT);
    const Pixels darkens = shows & (index == OPERATOR_SHADOW);
    const Pixels drawn = shows & (index < OPERATOR_HIGHLIGHT);
    const Pixels immune = (sprite < 0) | ((sprite & LAYER_COLOR) == COLOR_NEVER_SHADOWED);
    const Pixels shadowed = darkens | ~(lit | brightens | (drawn & immune));
    return (choose(drawn, sprite, planes) & LAYER_INDEX) | (shadowed & PIXEL_SHADOW) |
           (brightens & lit & (int8_t)PIXEL_HIGHLIGHT);
}

MERGE_TARGET static void merge(uint8_t *out, const Layers *layers, unsigned width) {
    const Layers in = *layers;
    const Pixels none = {0}, backdrop = none + (int8_t)in.backdrop;
    for (size_t x = 0; x < width; x += sizeof(Pixels)) {
        const Pixels a = pixels_at(in.a + x), b = pixels_at(in.b + x);
        Pixels pixels = over(a, choose((b & LAYER_COLOR) == 0, backdrop, b));
        if (in.shades) {
            pixels = shade(in.sprites ? pixels_at(in.sprites + x) : none, pixels, (a | b) < 0);
        } else {
            pixels = (in.sprites ? over(pixels_at(in.sprites + x), pixels) : pixels) & LAYER_INDEX;
        }
        memcpy(out + x, &pixels, sizeof pixels);
    }
}
