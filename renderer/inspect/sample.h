/* The VDP as it stood at one line of a frame, and what each of the frame's pixels showed. */
#pragma once

#include "renderer/reel.h"
#include "vdpmodel/vdp/probe.h"

enum { LAST_LINE = SCREEN_MAX_HEIGHT }; /* whatever the screen's height */

typedef struct {
    VdpObserver observer;
    unsigned line;
    Vdp vdp; /* its CRAM holds the colours that the line was shown in */
    bool displayed;
    SpriteLine sprites;
    uint8_t fronts[SCREEN_MAX_HEIGHT][SCREEN_MAX_WIDTH]; /* each a FrontLayer */
    /* By entry, whether a line shows less of the sprite than it should. */
    bool lost[SCREEN_MAX_HEIGHT][MAX_SPRITES];
} Sample;

/* Becomes the reel's observer. Free it with memory_free, after the reel's last frame. */
Sample *sample_new(Reel *reel, unsigned line);

/* Plays the reel's next frame as a picture. Refuses a line that the frame does not have. */
bool sample_next(Sample *sample, Reel *reel, Frame *frame, Job *job);
