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

static inline double frames_per_second(bool pal) {
    return pal ? (double)PAL_TICKS_PER_SECOND / (PAL_LINES * LINE_TICKS)
               : (double)NTSC_TICKS_PER_SECOND / (NTSC_LINES * LINE_TICKS);
}
