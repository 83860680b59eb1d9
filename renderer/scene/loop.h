/* Where an animation repeats. */
#pragma once

#include "renderer/art/art.h"
#include "renderer/scene/art_list.h"
#include "renderer/scene/world.h"

/* After how many pixels a plane's art looks the same again, which may be long before its edge. */
typedef struct {
    int32_t period[AXES];  /* of the whole art */
    const int32_t *by_row; /* along x, of each row of pixels in one period; NULL: not looked into */
} Repeats;

/* By the art's size alone. */
Repeats repeats_of_size(const World *world);

/* Shortens them to what the pixels allow, on the axes where the art wraps. */
bool repeats_find(Repeats *repeats, const World *world, const Art *art, const CellGrid *grid,
                  Arena *arena, Job *job);

/* Whether the art's pixels could give the loop another length than its size does. */
bool loop_needs_art(const Spec *spec, const ArtList *art_list);

/* The length of the shortest run that repeats with no jump. With no `art`, it goes by the size. */
bool loop_length(const MotionPlan *plan, const ArtList *art_list, const Art *art, uint32_t *length,
                 Job *job);
