/* The simplest terms that give a ROM's scroll values, to within a pixel. docs/lifting.md tells how
 * they are found. */
#pragma once

#include "renderer/lift/shots.h"

typedef struct {
    const Footage *footage;
    bool has_camera[AXES];
    Driver camera[AXES];
    Shots *tables; /* one for each of the footage's */
} Explanation;

/* What it finds lives in the arena. */
bool explain(const Footage *footage, Explanation *explanation, Arena *arena, Job *job);
