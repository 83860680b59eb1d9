/* The video clock, in master clock ticks. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    LINE_TICKS = 3420,
    NTSC_LINES = 262,
    PAL_LINES = 313,
    NTSC_TICKS_PER_SECOND = 53693175,
    PAL_TICKS_PER_SECOND = 53203424,
};

/* The VDP's memory slots that are free for the 68000 or DMA in one line. A slot moves a byte of
 * VRAM, or a word of CRAM or VSRAM. */
static inline unsigned picture_slots_per_line(bool h40) {
    return h40 ? 18 : 16;
}

/* The same in the vertical blank, or with the display off. */
static inline unsigned blank_slots_per_line(bool h40) {
    return h40 ? 204 : 166;
}

/* The words that DMA sends to CRAM or VSRAM in such a line. It then needs the 68000's bus in every
 * slot, and each refresh of VRAM costs it a second one. */
static inline unsigned blank_words_per_line(bool h40) {
    return h40 ? 198 : 161;
}

static inline double frames_per_second(bool pal) {
    return pal ? (double)PAL_TICKS_PER_SECOND / (PAL_LINES * LINE_TICKS)
               : (double)NTSC_TICKS_PER_SECOND / (NTSC_LINES * LINE_TICKS);
}
