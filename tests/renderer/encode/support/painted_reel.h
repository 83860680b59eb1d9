/* Reels of seeded random frames, and what each should look like. */
#pragma once

#include "renderer/reel.h"

typedef struct {
    uint16_t width, height;
} PaintedSize;

typedef struct {
    uint64_t seed;
    uint32_t first, count;
    bool pal;
    PaintedSize sizes[3]; /* each lasts a third of the reel; those left 0 repeat the first */
    unsigned values;      /* pixel values in use; above 64, frames are shaded */
    unsigned palettes;    /* in a frame, at most */
    unsigned run;         /* the longest run of one value that is painted on purpose */
    bool recolors;        /* whether frames may have new palettes */
    bool frozen;          /* whether all frames are the first */
    uint32_t fails_at;    /* a frame after the first, or 0 */
} Painting;

/* Each frame is the one before, or is moved by a row, or has new boxes on it, or is all new. */
typedef struct {
    Reel reel;
    Painting painting;
    uint64_t random;
    uint32_t played, drawn;
    Frame frame;
} PaintedReel;

/* The caller frees it. */
PaintedReel *painted_reel(Painting painting);
/* Any mix of features, on a small screen. */
Painting painting_from_seed(uint64_t seed);

static inline uint16_t frame_steps_at(const Frame *frame, unsigned x, unsigned y) {
    return pixel_steps(frame->palettes[frame->palette_of_line[y]],
                       frame->pixels[y * frame->width + x]);
}
