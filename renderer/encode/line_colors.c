#include "renderer/encode/line_colors.h"

#include <string.h>

void line_colors_start(LineColors *colors, const Frame *frame) {
    *colors = (LineColors){.frame = frame, .values = frame->shaded ? 256 : CRAM_ENTRIES};
}

static uint64_t changed_entries(const uint16_t *before, const uint16_t *after) {
    enum { GROUP = 8 };
    uint64_t changed = 0;
    for (unsigned first = 0; first < CRAM_ENTRIES; first += GROUP) {
        if (memcmp(&before[first], &after[first], GROUP * sizeof *before) == 0) continue;
        for (unsigned k = first; k < first + GROUP; k++)
            changed |= (uint64_t)(before[k] != after[k]) << k;
    }
    return changed;
}

uint64_t line_colors_seek(LineColors *colors, unsigned y) {
    const uint16_t *palette = colors->frame->palettes[colors->frame->palette_of_line[y]];
    if (palette == colors->palette) return 0;
    const uint64_t changed =
        colors->palette ? changed_entries(colors->palette, palette) : UINT64_MAX;
    colors->palette = palette;
    for (uint64_t left = changed; left; left &= left - 1)
        for (unsigned pixel = (unsigned)__builtin_ctzll(left); pixel < colors->values;
             pixel += CRAM_ENTRIES) {
            const uint16_t steps = pixel_steps(palette, (uint8_t)pixel);
            colors->steps.low[pixel] = (uint8_t)steps;
            colors->steps.high[pixel] = (uint8_t)(steps >> 8);
        }
    return changed;
}

void line_colors_expand(LineColors *colors, unsigned y, uint8_t *to) {
    const Frame *frame = colors->frame;
    line_colors_seek(colors, y);
    lookup_words(to, &frame->pixels[y * frame->width], frame->width, &colors->steps,
                 colors->values);
}
