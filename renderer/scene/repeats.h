/* After how many pixels a plane's art looks the same again, which may be long before its edge. */
#pragma once

#include "renderer/art/art.h"
#include "renderer/scene/world.h"

typedef struct {
    int32_t period[AXES];  /* of the whole art */
    const int32_t *by_row; /* along x, of each row of pixels in one period; NULL: not looked into */
} Repeats;

/* By the art's size alone. */
Repeats repeats_of_size(const World *world);

/* Shortens them to what the pixels allow, on the axes where the art wraps. */
bool repeats_find(Repeats *repeats, const World *world, const TilePool *pool, const CellGrid *grid,
                  Arena *arena, Job *job);
