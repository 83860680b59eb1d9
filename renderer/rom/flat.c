#include "renderer/rom/warnings.h"

#include <string.h>

/* A faded-out picture has many indices, so those are looked at only if a colour differs. */
static bool find_other_colors(const Frame *frame, const uint16_t *palette, uint16_t color,
                              bool other[PIXEL_MARK]) {
    bool any = false;
    for (unsigned pixel = 0; pixel < (frame->shaded ? PIXEL_MARK : CRAM_ENTRIES); pixel++)
        any |= other[pixel] = pixel_steps(palette, (uint8_t)pixel) != color;
    return any;
}

bool frame_is_flat(const Frame *frame) {
    const uint16_t color =
        pixel_steps(frame->palettes[frame->palette_of_line[0]], frame->pixels[0]);
    bool other[PIXEL_MARK] = {false}, any = false;
    for (unsigned y = 0; y < frame->height; y++) {
        const uint8_t *row = frame->pixels + y * frame->width, palette = frame->palette_of_line[y];
        if (y == 0 || palette != frame->palette_of_line[y - 1])
            any = find_other_colors(frame, frame->palettes[palette], color, other);
        if (!any) continue;
        const unsigned width = memcmp(row, row + 1, frame->width - 1U) == 0 ? 1 : frame->width;
        for (unsigned x = 0; x < width; x++)
            if (other[row[x]]) return false;
    }
    return true;
}
