/* Tiles that a ROM redraws in VRAM, as pictures to step through. */
#pragma once

#include "renderer/lift/driver.h"
#include "renderer/lift/stitching.h"

typedef struct {
    int32_t at[AXES], fill[AXES]; /* pixels of the art */
    int32_t size[AXES];           /* of a picture */
    LayerImage sheet;
    LIST_OF(uint32_t) pictures; /* in the order shown */
    Driver place;               /* in that list */
    uint32_t period;            /* 0 where they were not seen to repeat */
    uint32_t tiles;
} LiftedAnimation;

enum { MOST_ANIMATIONS = 16 };

typedef struct {
    LiftedAnimation items[MOST_ANIMATIONS];
    uint32_t count;
    uint32_t tiles_left_out;
} LiftedAnimations;

/* Empties the cells that the animations take over. Without `wanted`, it only counts the tiles. */
LiftedAnimations find_animations(Fitter *fitter, SeenArt *seen, Stitched *art, bool wanted);
