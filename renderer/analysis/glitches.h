/* Finds where the VDP drops sprites or draws a plane's edge wrongly. Previews show the same. */
#pragma once

#include "renderer/analysis/budget.h"

typedef struct {
    int32_t frame, line; /* the first; NOWHERE if there is none */
    ScrollPlane plane;
} Sighting;

typedef struct {
    VdpObserver observer;
    Peak sprites, sprite_pixels; /* on one line */
    Sighting sightings[GLITCH_KINDS];
} Glitches;

/* Give its `observer` to whatever plays the frames. */
Glitches glitches_new(void);
void glitches_warn(const Glitches *glitches, Job *job);
