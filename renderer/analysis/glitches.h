/* Finds where the VDP drops sprites or draws a plane's edge wrongly. Previews show the same. */
#pragma once

#include "renderer/analysis/budget.h"

typedef struct {
    int32_t frame, line; /* the first; NOWHERE if there is none */
    ScrollPlane plane;
} Sighting;

typedef struct {
    FrameWatcher watcher;
    const SceneFacts *facts;
    Peak sprites, sprite_pixels; /* on one line */
    Sighting left_column, window;
} Glitches;

/* Give its `watcher` to cartridge_measure. */
Glitches glitches_new(const SceneFacts *facts);
void glitches_warn(const Glitches *glitches, Job *job);
